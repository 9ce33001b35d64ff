# The Check tests
