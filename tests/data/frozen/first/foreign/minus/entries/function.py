lambda a,b:a-b
