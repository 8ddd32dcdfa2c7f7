until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 8Gi, vcores: 8, gpus: 4}
  - {name: mid, count: 3, memory: 12Gi, vcores: 12, gpus: 4}
  - {name: old, count: 2, memory: 12Gi, vcores: 16, gpus: 1}
  heartbeat: 3s
scheduler:
  release: '3.1'
  calculator: dominant
  queues:
    a: {capacity: '[memory=14450,vcores=15,yarn.io/gpu=4]', user-limit-factor: 4}
    b: {capacity: '[memory=10321,vcores=10,yarn.io/gpu=3]', user-limit-factor: 3, minimum-user-limit-percent: 50, maximum-am-resource-percent: 0.5}
    c: {capacity: '[memory=38534,vcores=40,yarn.io/gpu=11]', maximum-capacity: '[memory=53673,vcores=56,yarn.io/gpu=15]', user-limit-factor: 3}
    d: {capacity: '[memory=5504,vcores=5,yarn.io/gpu=1]', minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.2}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 5, yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled: false}
apps:
- name: app0
  queue: a
  user: bob
  submit: 79962ms
  am: none
  stages:
  - {name: s0, count: 7, memory: 1568, vcores: 1, duration: 48}
- name: app1
  queue: d
  user: ann
  submit: 39748ms
  stages:
  - {name: s0, count: 11, memory: 3Gi, vcores: 2, duration: 33}
- name: app2
  queue: b
  user: ann
  submit: 71283ms
  am: none
  stages:
  - {name: s0, count: 3, memory: 1Gi, vcores: 2, duration: 57}
  - name: s1
    count: 10
    memory: 1Gi
    vcores: 1
    duration: 21
    gpus: 1
    after: [s0]
    priority: 20
- name: app3
  queue: a
  user: ann
  submit: 51550ms
  stages:
  - {name: s0, count: 14, memory: 6Gi, vcores: 1, duration: 10, gpus: 1}
  - name: s1
    count: 9
    memory: 1568
    vcores: 1
    duration: 47
    gpus: 1
    after: [s0]
- name: app4
  queue: c
  user: bob
  submit: 115666ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 1, memory: 1568, vcores: 3, duration: 60, gpus: 1}
  - {name: s1, count: 9, memory: 4Gi, vcores: 2, duration: 3, priority: 10}
- name: app5
  queue: d
  user: ann
  submit: 8197ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 2, memory: 6Gi, vcores: 1, duration: 23, priority: 2}
- name: app6
  queue: d
  user: ann
  submit: 65750ms
  stages:
  - {name: s0, count: 1, memory: 1568, vcores: 3, duration: 37}
- name: app7
  queue: a
  user: bob
  submit: 44429ms
  stages:
  - {name: s0, count: 3, memory: 4Gi, vcores: 1, duration: 40, priority: 20}
  - {name: s1, count: 2, memory: 700, vcores: 2, duration: 59}
- name: app8
  queue: b
  user: ann
  submit: 21051ms
  stages:
  - {name: s0, count: 7, memory: 1568, vcores: 1, duration: 22}
