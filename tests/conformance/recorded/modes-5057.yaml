until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 22528, vcores: 4}
  - {name: mid, count: 3, memory: 8Gi, vcores: 12}
  - {name: old, count: 1, memory: 16Gi, vcores: 4}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 9w}
    b:
      capacity: 1w
      maximum-capacity: 21
      queues:
        b1: {capacity: 1w, user-limit-factor: 10, minimum-user-limit-percent: 25, maximum-am-resource-percent: 0.5}
        b2: {capacity: 1w, maximum-capacity: 77, user-limit-factor: 1.5, maximum-am-resource-percent: 0.2}
        b3: {capacity: 8w, user-limit-factor: 100, minimum-user-limit-percent: 50, maximum-am-resource-percent: 0.2}
  properties: {yarn.scheduler.minimum-allocation-mb: 256, yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: 2}
apps:
- name: app0
  queue: b1
  user: dee
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 14, memory: 2Gi, vcores: 1, duration: 27}
- name: app2
  queue: b1
  user: dee
  submit: 0
  stages:
  - {name: s0, count: 13, memory: 700, vcores: 1, duration: 53}
  - name: s1
    count: 6
    memory: 1568
    vcores: 2
    duration: 21
    after: [s0]
- name: app4
  queue: b3
  user: dee
  submit: 0
  stages:
  - {name: s0, count: 1, memory: 700, vcores: 1, duration: 56}
- name: app6
  queue: a
  user: ann
  submit: 1
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 6, memory: 2Gi, vcores: 1, duration: 14}
  - name: s1
    count: 5
    memory: 2Gi
    vcores: 1
    duration: 56
    after: [s0]
- name: app5
  queue: b1
  user: cy
  submit: 57
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 1, duration: 46}
  - {name: s1, count: 5, memory: 4Gi, vcores: 3, duration: 27}
- name: app3
  queue: b1
  user: cy
  submit: 61
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 4, memory: 3Gi, vcores: 3, duration: 48, priority: 10}
  - name: s1
    count: 7
    memory: 6Gi
    vcores: 2
    duration: 48
    after: [s0]
  - name: s2
    count: 12
    memory: 1568
    vcores: 1
    duration: 24
    after: [s0]
- name: app1
  queue: b2
  user: bob
  submit: 115
  stages:
  - {name: s0, count: 11, memory: 6Gi, vcores: 1, duration: 11}
  - {name: s1, count: 1, memory: 1Gi, vcores: 1, duration: 15}
  - {name: s2, count: 3, memory: 2Gi, vcores: 3, duration: 55}
