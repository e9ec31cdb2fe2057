lassign {0 1 2 0 0} u f l x y
lmap c [split [string map {> <<<} [gets stdin]] {}] {if {$c<"^"} {lassign "$l [expr 5-$f] $x [expr -$y]" f l y x} {if [incr y]>1 {lassign "-1 $f [expr 5-$u]" y u f}
puts -nonewline [string in wrbgoy $u]}}
