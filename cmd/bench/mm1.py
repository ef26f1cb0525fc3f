"""The unit of pipebook's benchmarks: a million customers of an M/M/1 queue in SimPy.

Prints the seconds that the simulation took, and the mean time in the system.
"""

import random
import time

import simpy

CUSTOMERS = 1_000_000
ARRIVAL_RATE = 0.9
SERVICE_RATE = 1.0


def arrive(env: simpy.Environment, line: simpy.Store):
    for _ in range(CUSTOMERS):
        yield env.timeout(random.expovariate(ARRIVAL_RATE))
        line.put(env.now)


def serve(env: simpy.Environment, line: simpy.Store):
    total = 0.0
    for _ in range(CUSTOMERS):
        arrival = yield line.get()
        yield env.timeout(random.expovariate(SERVICE_RATE))
        total += env.now - arrival
    return total / CUSTOMERS


def main() -> None:
    random.seed(1)
    start = time.perf_counter()
    env = simpy.Environment()
    line = simpy.Store(env)
    env.process(arrive(env, line))
    mean = env.run(env.process(serve(env, line)))
    print(time.perf_counter() - start, mean)


main()
