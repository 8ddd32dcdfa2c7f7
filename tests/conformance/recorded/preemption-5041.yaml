until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 32Gi, vcores: 8}
  - {name: mid, count: 2, memory: 12Gi, vcores: 8}
  - {name: old, count: 2, memory: 8Gi, vcores: 16}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 45, user-limit-factor: 1.5, minimum-user-limit-percent: 33, maximum-am-resource-percent: 0.5}
    b: {capacity: 15, user-limit-factor: 4, maximum-applications: 2}
    c:
      capacity: 35
      queues:
        c1: {capacity: 80, priority: 2, disable_preemption: true, user-limit-factor: 10, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1}
        c2:
          capacity: 20
          disable_preemption: true
          queues:
            c21: {capacity: 89, maximum-capacity: 93, user-limit-factor: 4, minimum-user-limit-percent: 25, maximum-allocation-mb: 4096}
            c22: {capacity: 11, maximum-capacity: 75, user-limit-factor: 10}
        c3: {capacity: 0, maximum-capacity: 97, user-limit-factor: 100, minimum-user-limit-percent: 50, maximum-applications: 3}
    d: {capacity: 5, user-limit-factor: 2}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.resourcemanager.scheduler.monitor.enable: true}
apps:
- name: app0
  queue: root.c.c3
  user: dee
  submit: 30ms
  am: none
  stages:
  - {name: s0, count: 60, memory: 4Gi, duration: 280}
  - name: s1
    count: 16
    memory: 2Gi
    vcores: 1
    duration: 94
    after: [s0]
- name: app1
  queue: root.a
  user: ann
  submit: 97734ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 1, memory: 1568, vcores: 1, duration: 145}
  - name: s1
    count: 23
    memory: 1Gi
    vcores: 2
    duration: 30
    after: [s0]
- name: app2
  queue: c21
  user: bob
  submit: 77046ms
  stages:
  - {name: s0, count: 24, memory: 1568, vcores: 1, duration: 36}
  - name: s1
    count: 21
    memory: 4Gi
    vcores: 1
    duration: 122
    after: [s0]
- name: app3
  queue: b
  user: ann
  submit: 346ms
  stages:
  - {name: s0, count: 22, memory: 1Gi, vcores: 1, duration: 66}
- name: app4
  queue: c1
  user: dee
  submit: 102504ms
  stages:
  - {name: s0, count: 14, memory: 4Gi, vcores: 1, duration: 212}
  - {name: s1, count: 21, memory: 4Gi, vcores: 2, duration: 120, priority: 10}
  - {name: s2, count: 21, memory: 4Gi, vcores: 3, duration: 74, priority: 2}
- name: app5
  queue: root.a
  user: bob
  submit: 96711ms
  stages:
  - {name: s0, count: 13, memory: 4Gi, vcores: 1, duration: 102}
- name: app6
  queue: d
  user: dee
  submit: 449ms
  am: none
  stages:
  - {name: s0, count: 2, memory: 1568, vcores: 3, duration: 101, priority: 10}
- name: app7
  queue: a
  user: ann
  submit: 49101ms
  stages:
  - {name: s0, count: 8, memory: 700, vcores: 3, duration: 115, priority: 20}
