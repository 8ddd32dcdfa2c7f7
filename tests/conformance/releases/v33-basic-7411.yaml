until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 8Gi, vcores: 8}
  - {name: mid, count: 2, memory: 16Gi, vcores: 16}
  heartbeat: 500ms
scheduler:
  release: '3.3'
  calculator: dominant
  queues:
    a:
      capacity: 19
      maximum-capacity: 66
      queues:
        a1:
          capacity: 57
          queues:
            a11: {capacity: 55, maximum-capacity: 64, user-limit-factor: 10, minimum-user-limit-percent: 33}
            a12: {capacity: 45, maximum-capacity: 74, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.5}
        a2:
          capacity: 32
          maximum-capacity: 100
          queues:
            a21: {capacity: 85, maximum-capacity: 92, user-limit-factor: 1.5, minimum-user-limit-percent: 25}
            a22: {capacity: 15, maximum-am-resource-percent: 0.2}
        a3: {capacity: 11, user-limit-factor: 4}
    b: {capacity: 16, user-limit-factor: 3}
    c: {capacity: 64, maximum-capacity: 87, user-limit-factor: 3, maximum-am-resource-percent: 0.5}
    d: {capacity: 1, user-limit-factor: 1.5, maximum-allocation-mb: 6144}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25, yarn.scheduler.minimum-allocation-mb: 2048}
apps:
- name: app7
  queue: d
  user: ann
  submit: 107ms
  stages:
  - {name: s0, count: 7, memory: 2Gi, vcores: 1, duration: 40, priority: 20}
  - name: s1
    count: 14
    memory: 4Gi
    vcores: 1
    duration: 23
    after: [s0]
    priority: 2
- name: app8
  queue: root.a.a1.a11
  user: bob
  submit: 24887ms
  am: none
  stages:
  - {name: s0, count: 8, memory: 3Gi, vcores: 1, duration: 31, priority: 2}
  - name: s1
    count: 12
    memory: 700
    vcores: 1
    duration: 25
    after: [s0]
    priority: 20
- name: app9
  queue: root.d
  user: ann
  submit: 28216ms
  stages:
  - {name: s0, count: 4, memory: 6Gi, vcores: 3, duration: 16}
- name: app10
  queue: a11
  user: ann
  submit: 52258ms
  stages:
  - {name: s0, count: 1, memory: 4Gi, vcores: 3, duration: 17, priority: 20}
  - name: s1
    count: 12
    memory: 2Gi
    vcores: 2
    duration: 10
    after: [s0]
- name: app2
  queue: a3
  user: bob
  submit: 57954ms
  stages:
  - {name: s0, count: 12, memory: 1568, vcores: 2, duration: 54, priority: 10}
- name: app3
  queue: a3
  user: bob
  submit: 65753ms
  am: none
  stages:
  - {name: s0, count: 10, memory: 6Gi, vcores: 1, duration: 15}
- name: app6
  queue: c
  user: bob
  submit: 71600ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 1, memory: 1Gi, vcores: 1, duration: 23}
- name: app1
  queue: a11
  user: bob
  submit: 76999ms
  am: none
  stages:
  - {name: s0, count: 14, memory: 700, vcores: 1, duration: 6, priority: 20}
  - name: s1
    count: 4
    memory: 3Gi
    vcores: 1
    duration: 35
    after: [s0]
- name: app5
  queue: a21
  user: ann
  submit: 80487ms
  stages:
  - {name: s0, count: 3, memory: 4Gi, vcores: 1, duration: 25, priority: 20}
  - {name: s1, count: 13, memory: 1Gi, vcores: 1, duration: 4}
- name: app11
  queue: a22
  user: bob
  submit: 93483ms
  stages:
  - {name: s0, count: 7, memory: 1Gi, vcores: 1, duration: 46}
  - name: s1
    count: 4
    memory: 4Gi
    vcores: 3
    duration: 46
    after: [s0]
  - name: s2
    count: 11
    memory: 1568
    vcores: 1
    duration: 21
    after: [s0]
- name: app0
  queue: d
  user: ann
  submit: 100815ms
  stages:
  - {name: s0, count: 8, memory: 6Gi, vcores: 2, duration: 41}
- name: app4
  queue: root.a.a2.a22
  user: ann
  submit: 114171ms
  am: none
  stages:
  - {name: s0, count: 6, memory: 1Gi, vcores: 1, duration: 45}
