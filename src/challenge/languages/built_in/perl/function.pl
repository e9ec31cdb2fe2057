# First, so that the entry sees none of the variables below.
sub Antgolf::load { eval pack("H*", "«hex»") }

package Antgolf;
use B;

my ($most, @tokens) = split " ", <STDIN>;
sub show {
    my ($value, $is_item) = @_;
    return "z" unless defined $value;
    $value = [map [$_, $value->{$_}], sort keys %$value] if ref $value eq "HASH";
    return join " ", "[", (map show($_, 1), @$value), "]" if ref $value eq "ARRAY";
    my $flags = B::svref_2object(\$value)->FLAGS;
    return sprintf "r%.17g", $value if $flags & B::SVf_NOK && !($flags & (B::SVf_POK | B::SVf_IOK));
    # False is both empty text and 0.
    return "b0" if $is_item && $flags & B::SVf_IOK && $value eq "";
    utf8::encode($value) if utf8::is_utf8($value);
    "s" . unpack "H*", $value;
}
my @stack = ([]);
for (@tokens) {
    if (/^[(\[]/) { push @stack, [] }
    elsif (/^[)\]]/) { my $list = pop @stack; push @{$stack[-1]}, $list }
    else { push @{$stack[-1]}, /^s/ ? pack("H*", substr $_, 1) : 0 + substr $_, 1 }
}
my ($function) = load();
die $@ if $@;
$function = \&{"main::«function»"} if length "«function»";
my @results = $function->(@{$stack[0][0]});
my $result = @results == 1 ? $results[0] : \@results;
printf STDOUT "\x1e\x1eb%d %s", @results > 1 || !!$results[0], show($result);
printf STDOUT "\x1e\x1e%s\n", show($stack[0][0]);
