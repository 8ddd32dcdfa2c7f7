until: 350
cluster:
  nodes:
  - {name: big, count: 2, memory: 16Gi, vcores: 12}
  - {name: mid, count: 3, memory: 32Gi, vcores: 8}
scheduler:
  scheduling: async
  calculator: dominant
  queues:
    a: {capacity: 90, user-limit-factor: 1.5, maximum-allocation-mb: 6144}
    b: {capacity: 5, maximum-capacity: 91, minimum-user-limit-percent: 10}
    c:
      capacity: 5
      queues:
        c1:
          capacity: 40
          maximum-capacity: 80
          queues:
            c11: {capacity: 85, user-limit-factor: 2, minimum-user-limit-percent: 25}
            c12: {capacity: 15, user-limit-factor: 100, maximum-applications: 3}
            c13: {capacity: 0, user-limit-factor: 4, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.2, maximum-applications: 20}
        c2:
          capacity: 40
          maximum-capacity: 57
          queues:
            c21: {capacity: 50, user-limit-factor: 1.5, minimum-user-limit-percent: 33}
            c22: {capacity: 50, maximum-capacity: 98, minimum-user-limit-percent: 50, maximum-am-resource-percent: 0.5}
        c3: {capacity: 20, maximum-capacity: 73, minimum-user-limit-percent: 50, maximum-am-resource-percent: 0.5}
    d: {capacity: 0, maximum-capacity: 36, user-limit-factor: -1, maximum-applications: 3}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: -1, yarn.scheduler.capacity.schedule-asynchronously.scheduling-interval-ms: 70}
apps:
- name: app0
  queue: c21
  user: ann
  submit: 76ms
  stages:
  - {name: s0, count: 1, memory: 1568, vcores: 1, duration: 35}
  - name: s1
    count: 10
    memory: 2Gi
    vcores: 1
    duration: 49
    after: [s0]
    priority: 20
- name: app1
  queue: a
  user: cy
  submit: 656ms
  am: none
  stages:
  - {name: s0, count: 9, memory: 3Gi, vcores: 1, duration: 31, priority: 20}
  - {name: s1, count: 7, memory: 2Gi, vcores: 3, duration: 34}
- name: app4
  queue: c3
  user: bob
  submit: 43ms
  am: none
  stages:
  - {name: s0, count: 13, memory: 3Gi, vcores: 3, duration: 41, priority: 20}
- name: app6
  queue: b
  user: cy
  submit: 853ms
  stages:
  - {name: s0, count: 5, memory: 1Gi, vcores: 3, duration: 60}
- name: app7
  queue: d
  user: bob
  submit: 639ms
  stages:
  - {name: s0, count: 9, memory: 2Gi, vcores: 1, duration: 48}
- name: app9
  queue: root.c.c2.c22
  user: cy
  submit: 18079ms
  stages:
  - {name: s0, count: 9, memory: 700, vcores: 1, duration: 23}
  - name: s1
    count: 13
    memory: 6Gi
    vcores: 1
    duration: 5
    after: [s0]
- name: app3
  queue: a
  user: cy
  submit: 51289ms
  stages:
  - {name: s0, count: 8, memory: 4Gi, vcores: 2, duration: 60}
  - name: s1
    count: 1
    memory: 2Gi
    vcores: 1
    duration: 39
    after: [s0]
    priority: 10
  - name: s2
    count: 9
    memory: 2Gi
    vcores: 1
    duration: 35
    after: [s1]
- name: app8
  queue: c21
  user: bob
  submit: 74632ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 10, memory: 4Gi, vcores: 1, duration: 47, priority: 10}
  - name: s1
    count: 8
    memory: 2Gi
    vcores: 1
    duration: 23
    after: [s0]
- name: app5
  queue: root.c.c3
  user: cy
  submit: 81021ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 4, memory: 1568, vcores: 1, duration: 4}
  - name: s1
    count: 14
    memory: 1Gi
    vcores: 2
    duration: 46
    after: [s0]
- name: app2
  queue: c21
  user: bob
  submit: 89121ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 7, memory: 3Gi, vcores: 1, duration: 11}
  - name: s1
    count: 9
    memory: 6Gi
    vcores: 1
    duration: 23
    after: [s0]
