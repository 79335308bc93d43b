"""Jobs for a worker process, which must be able to import them."""


def tick(file):
    while True:
        with file.open("a") as ticks:
            ticks.write(".")
        yield


def spin():
    while True:
        pass
