"""A Hub engine that goes wrong in the way that its argument names."""

import sys

fault = sys.argv[1]
answers = {
    "hub": 'Welcome = "!\nid name=Faulty\nparam name=variant values="russian"\nwait',
    "init": "ready",
    "ping": "pong",
    "go": {"illegal": "done move=1-32", "error": 'error message="no idea"'}.get(fault, "info depth=1"),
}
for line in sys.stdin:
    command = line.split()[0]
    if command == "go" and fault == "crash":
        break
    if command in answers:
        print(answers[command], flush=True)
