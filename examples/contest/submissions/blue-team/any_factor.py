f=lambda n,d=2:n%d and f(n,d+1)or d
