lambda a,b,l:l.append(a-b)
