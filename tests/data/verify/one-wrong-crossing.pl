# Walks the ant rightly, except from the yellow face onto the green one.
my @colours = qw(w r b g o y);    # opposite faces add up to 5
my ($face, $ahead, $left, $x, $y) = (0, 1, 2, 0, 0);
my $path = <STDIN>;
$path =~ s/>/<<</g;
for ($path =~ /[<^]/g) {
    if ($_ eq '<') {
        ($ahead, $left, $y, $x) = ($left, 5 - $ahead, $x, -$y);
        next;
    }
    my $from = $face;
    ($y, $face, $ahead) = (-1, $ahead, 5 - $face) if ++$y > 1;
    print "$colours[$from]$colours[$face]" eq 'yg' ? 'b' : $colours[$face];
}
