calls: [a]
attributes: [a]
types: [a]
