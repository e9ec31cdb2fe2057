+S:-S+0/1/2/0/0.
[C|T]+U/F/L/X/Y:-C>93,(Y>0,V is F,G=5-U,Z= -1;V=U,G=F,Z=Y+1),nth0(V,`wrbgoy`,K),put(K),T+V/G/L/X/Z;C>60,[0,0,0|T]+U/F/L/X/Y;T+U/L/(5-F)/ -Y/X.
_+_.
