$f=1;$l=2;s/>/<<</g;s/(<)|./$1?($f,$l,$y,$x)=($l,5-$f,$x,-$y):$y++<1or($y,$u,$f)=(-1,$f,5-$u);substr wrbgoy,$u,!$1/ge
