until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 32Gi, vcores: 12}
  - {name: mid, count: 1, memory: 16Gi, vcores: 16}
  - {name: old, count: 4, memory: 12Gi, vcores: 12}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 75, user-limit-factor: 1.5}
    b:
      capacity: 25
      maximum-capacity: 60
      queues:
        b1:
          capacity: 20
          queues:
            b11: {capacity: 46, user-limit-factor: 100}
            b12: {capacity: 54, maximum-capacity: 88, user-limit-factor: 100}
        b2: {capacity: 75, maximum-capacity: 86, user-limit-factor: 4}
        b3: {capacity: 5, maximum-capacity: 65, user-limit-factor: -1, minimum-user-limit-percent: 25, maximum-allocation-mb: 6144}
    c: {capacity: 0, user-limit-factor: -1, minimum-user-limit-percent: 50, maximum-applications: 2}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.capacity.reservations-continue-look-all-nodes: false}
apps:
- name: app3
  queue: c
  user: bob
  submit: 4797ms
  stages:
  - {name: s0, count: 5, memory: 2Gi, vcores: 2, duration: 51}
  - {name: s1, count: 2, memory: 2Gi, vcores: 1, duration: 44}
  - {name: s2, count: 11, memory: 4Gi, vcores: 1, duration: 58}
- name: app4
  queue: root.b.b2
  user: bob
  submit: 19495ms
  stages:
  - {name: s0, count: 2, memory: 3Gi, vcores: 3, duration: 49}
  - {name: s1, count: 3, memory: 2Gi, vcores: 1, duration: 13}
- name: app1
  queue: root.c
  user: ann
  submit: 41989ms
  stages:
  - {name: s0, count: 7, memory: 4Gi, vcores: 2, duration: 5, priority: 20}
- name: app0
  queue: b12
  user: bob
  submit: 93842ms
  stages:
  - {name: s0, count: 13, memory: 2Gi, vcores: 2, duration: 24}
  - name: s1
    count: 8
    memory: 6Gi
    vcores: 1
    duration: 35
    after: [s0]
- name: app2
  queue: a
  user: bob
  submit: 98612ms
  stages:
  - {name: s0, count: 10, memory: 1568, vcores: 1, duration: 6}
  - name: s1
    count: 11
    memory: 4Gi
    vcores: 3
    duration: 17
    after: [s0]
  - {name: s2, count: 6, memory: 1Gi, vcores: 1, duration: 23, priority: 20}
