p=u=1;f=10;l=100
for c in input():
 if'<'==c:f,l=l,-f
 elif'>'==c:f,l=-l,f
 else:
  if{*'04'}&{*'%03d'%(p+f+222)}:u,f=f,-u
  else:p+=f
  print(end=' wbrogy'[u%7])
