# After Bhattacharya et al. (SoCC 2013). n21 takes the CPUs that nobody else wants. If that counted against n2, every
# freed GPU would go to n1, and n22 would starve. The first stages only put the ends of tasks out of step.
until: 1h
cluster:
  nodes:
    - {name: pool, memory: 1Gi, vcores: 10, gpus: 10}
scheduler:
  policy: hdrf
  queues:
    n1: {weight: 1}
    n2:
      weight: 1
      queues:
        n21: {weight: 1}
        n22: {weight: 1}
apps:
  - name: n1
    queue: n1
    am: none
    stages:
      - {name: first1, count: 2, memory: 0, vcores: 0, gpus: 1, duration: 7s}
      - {name: first2, count: 2, memory: 0, vcores: 0, gpus: 1, duration: 23s}
      - {name: rest, count: 100000, memory: 0, vcores: 0, gpus: 1, duration: 59s}
  - name: n21
    queue: n21
    am: none
    stages:
      - {name: first1, count: 2, memory: 0, vcores: 1, duration: 9s}
      - {name: first2, count: 2, memory: 0, vcores: 1, duration: 26s}
      - {name: rest, count: 100000, memory: 0, vcores: 1, duration: 61s}
  - name: n22
    queue: n22
    am: none
    stages:
      - {name: first1, count: 2, memory: 0, vcores: 0, gpus: 1, duration: 11s}
      - {name: first2, count: 2, memory: 0, vcores: 0, gpus: 1, duration: 29s}
      - {name: rest, count: 100000, memory: 0, vcores: 0, gpus: 1, duration: 67s}
expect:
  - {queue: n1, at: 1h, usage: {gpus: 5}}
  - {queue: n21, at: 1h, usage: {vcores: 10}}
  - {queue: n22, at: 1h, usage: {gpus: 5}}
