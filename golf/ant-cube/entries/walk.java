s->{int u=0,f=1,l=2,x=0,y=0;var r="";for(int c:s)if(c>93){if(++y>1)f=5-u+(u=f)*~(y=-1);r+="wrbgoy".charAt(u);}else for(;c-->59;x=-y+0*(y=x))l=5-f+0*(f=l);return r;}
