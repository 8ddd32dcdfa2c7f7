until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 8Gi, vcores: 8, gpus: 8}
  - name: mid
    count: 1
    memory: 8Gi
    vcores: 4
    resources: {fpga: 3}
  - {name: old, count: 3, memory: 12Gi, vcores: 8}
  heartbeat: 500ms
scheduler:
  release: '3.1'
  calculator: dominant
  queues:
    a:
      capacity: 31
      maximum-capacity: 42
      queues:
        a1: {capacity: 29, maximum-capacity: 36, user-limit-factor: 10, minimum-user-limit-percent: 50}
        a2: {capacity: 65, user-limit-factor: 1.5, maximum-am-resource-percent: 0.5}
        a3: {capacity: 6, user-limit-factor: 1.5}
    b: {capacity: 55, maximum-capacity: 84, user-limit-factor: 1.5}
    c: {capacity: 10, user-limit-factor: 1.5, maximum-am-resource-percent: 0.2}
    d: {capacity: 4, maximum-capacity: 42, user-limit-factor: 3, minimum-user-limit-percent: 10, maximum-am-resource-percent: 1}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8}
apps:
- name: app5
  queue: a3
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 11, memory: 1Gi, vcores: 2, duration: 32, gpus: 2, priority: 10}
  - {name: s1, count: 5, memory: 1568, vcores: 2, duration: 15, gpus: 1, priority: 10}
  - name: s2
    count: 14
    memory: 1568
    vcores: 3
    duration: 39
    after: [s0]
    priority: 10
- name: app0
  queue: b
  user: ann
  submit: 53
  stages:
  - {name: s0, count: 11, memory: 2Gi, vcores: 1, duration: 54}
- name: app2
  queue: d
  user: cy
  submit: 53
  am: none
  stages:
  - {name: s0, count: 8, memory: 2Gi, vcores: 3, duration: 37, priority: 10}
  - name: s1
    count: 4
    memory: 6Gi
    vcores: 1
    duration: 34
    after: [s0]
  - name: s2
    count: 1
    memory: 2Gi
    vcores: 1
    duration: 24
    after: [s1]
- name: app1
  queue: a2
  user: bob
  submit: 72
  stages:
  - {name: s0, count: 1, memory: 3Gi, vcores: 1, duration: 5, gpus: 1}
- name: app3
  queue: a1
  user: bob
  submit: 85
  stages:
  - name: s0
    count: 2
    memory: 1568
    vcores: 1
    duration: 10
    resources: {fpga: 1}
  - {name: s1, count: 14, memory: 2Gi, vcores: 3, duration: 28}
- name: app4
  queue: a3
  user: cy
  submit: 100
  am: none
  stages:
  - name: s0
    count: 7
    memory: 2Gi
    vcores: 1
    duration: 48
    resources: {fpga: 2}
