f=(n,d=n-1)=>n%d?f(n,d-1):d
