u=x=y=0
f=1
l=2
gets.bytes{|c|c>93?(y,u,f=-1,f,~u if 1<y+=1
putc"wrbgoy"[u]):(c+1).times{f,l,y,x=l,~f,x,-y}}
