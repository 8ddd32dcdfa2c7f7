# After Bhattacharya et al. (SoCC 2013). CPUs run out at a third each. If the blocked n31 pinned n3's share there, n32
# would take two thirds of the GPUs from n4. The first stages only put the ends of tasks out of step.
until: 1h
cluster:
  nodes:
    - {name: pool, memory: 1Gi, vcores: 30, gpus: 30}
scheduler:
  policy: hdrf
  queues:
    n1: {weight: 1}
    n2: {weight: 1}
    n3:
      weight: 1
      queues:
        n31: {weight: 1}
        n32: {weight: 1}
    n4: {weight: 1}
apps:
  - name: n1
    queue: n1
    am: none
    stages:
      - {name: first1, count: 2, memory: 0, vcores: 1, duration: 7s}
      - {name: first2, count: 2, memory: 0, vcores: 1, duration: 23s}
      - {name: rest, count: 100000, memory: 0, vcores: 1, duration: 59s}
  - name: n2
    queue: n2
    am: none
    stages:
      - {name: first1, count: 2, memory: 0, vcores: 1, duration: 9s}
      - {name: first2, count: 2, memory: 0, vcores: 1, duration: 26s}
      - {name: rest, count: 100000, memory: 0, vcores: 1, duration: 61s}
  - name: n31
    queue: n31
    am: none
    stages:
      - {name: first1, count: 2, memory: 0, vcores: 1, duration: 11s}
      - {name: first2, count: 2, memory: 0, vcores: 1, duration: 29s}
      - {name: rest, count: 100000, memory: 0, vcores: 1, duration: 67s}
  - name: n32
    queue: n32
    am: none
    stages:
      - {name: first1, count: 2, memory: 0, vcores: 0, gpus: 1, duration: 13s}
      - {name: first2, count: 2, memory: 0, vcores: 0, gpus: 1, duration: 32s}
      - {name: rest, count: 100000, memory: 0, vcores: 0, gpus: 1, duration: 71s}
  - name: n4
    queue: n4
    am: none
    stages:
      - {name: first1, count: 2, memory: 0, vcores: 0, gpus: 1, duration: 15s}
      - {name: first2, count: 2, memory: 0, vcores: 0, gpus: 1, duration: 35s}
      - {name: rest, count: 100000, memory: 0, vcores: 0, gpus: 1, duration: 73s}
expect:
  - {queue: n1, at: 1h, usage: {vcores: 10}}
  - {queue: n2, at: 1h, usage: {vcores: 10}}
  - {queue: n31, at: 1h, usage: {vcores: 10}}
  - {queue: n32, at: 1h, usage: {gpus: 15}}
  - {queue: n4, at: 1h, usage: {gpus: 15}}
