import json

number, expected, output = map(json.loads, open(0))
print(type(output) is int and 1 < output < number and number % output == 0)
