lambda a:lambda b:print(int(a)-sum(b))
