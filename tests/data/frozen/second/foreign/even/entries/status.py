exit(int(input())%2)
