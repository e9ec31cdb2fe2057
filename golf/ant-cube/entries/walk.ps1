$u,$f,$l=0..2
-join($args-replace'>','<<<'|% t*y|%{if($_-60){if(++$y-gt1){$y,$u,$f=-1,$f,(5-$u)}'wrbgoy'[$u]}else{$f,$l,$y,$x=$l,(5-$f),$x,-$y}})
