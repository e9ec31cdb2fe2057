import json, random

size, seed = map(json.loads, open(0))
random.seed(seed)
print(json.dumps("".join(random.choices("^^<>", k=size))))
