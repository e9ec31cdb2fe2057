lambda n:n%2
