use MONKEY-SEE-NO-EVAL;
sub unhex(Str $hex --> Str) { Buf.new($hex.comb(2).map(*.parse-base(16))).decode }
my Int $most;
sub show(Mu $value is raw --> Str) {
    return $value.so ?? "b1" !! "b0" if $value ~~ Junction;
    return "z" unless $value.DEFINITE;
    given $value {
        when Bool { $_ ?? "b1" !! "b0" }
        when Rational { "n" ~ .nude.join("/") }
        when Numeric { "n$_" }
        when Pair { show((.key, .value)) }
        when Setty { show(.keys) }
        when Iterable { ("[", |.head($most).map(-> Mu $item { show($item) }), "]").join(" ") }
        default { "s" ~ .Str.encode.list.fmt("%02x", "") }
    }
}
sub load { EVAL '«function»' ?? unhex("«hex»") ~ "\n;" ~ '&«function»' !! 'my $ = ' ~ unhex("«hex»") }
sub call(Str $line) {
    my ($count, @tokens) = $line.words;
    $most = +$count;
    my @stack = $[],;
    for @tokens {
        when "(" | "[" { @stack.push([]) }
        when ")" | "]" { my $list = @stack.pop; @stack.tail.push($list) }
        default { @stack.tail.push(.starts-with("s") ?? unhex(.substr(1)) !! +.substr(1)) }
    }
    my $entry = load;
    my @arguments := @stack[0][0];
    my Mu $result := $entry ~~ Callable ?? $entry(|@arguments.map({ $_ ~~ Array ?? $_<> !! $_ }))
        !! @arguments ?? $entry[@arguments[0]] !! $entry;
    $result := $result.cache if $result ~~ Seq;
    my $shown = show($result.so) ~ " " ~ show($result);
    print "\x1e\x1e$shown\x1e\x1e", show(@arguments), "\n";
}
if %*ENV<ANTGOLF_SESSION> {
    while $*IN.get -> $line {
        try call($line);
        my Int $status = +$!.defined;
        note $!.message if $status;
        for $*OUT, $*ERR { .print("\x1e\x1f$status\n"); .flush }
    }
} else {
    call($*IN.get);
}
