until: 90
cluster:
  nodes:
  - {name: big, count: 45, memory: 22528, vcores: 12}
  - {name: mid, count: 113, memory: 16Gi, vcores: 16}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 25, maximum-capacity: 46, user-limit-factor: 100, minimum-user-limit-percent: 10, maximum-allocation-mb: 4096}
    b:
      capacity: 75
      maximum-capacity: 82
      queues:
        b1: {capacity: 2, maximum-capacity: 76, maximum-allocation-mb: 6144}
        b2: {capacity: 86, maximum-capacity: 95, user-limit-factor: 2}
        b3: {capacity: 12, user-limit-factor: 100}
apps:
- name: app1
  queue: root.b.b1
  user: ann
  submit: 24599ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 20, memory: 2Gi, vcores: 2, duration: 16}
  - name: s1
    count: 180
    memory: 6Gi
    vcores: 3
    duration: 5
    after: [s0]
- name: app2
  queue: b1
  user: ann
  submit: 26616ms
  stages:
  - {name: s0, count: 60, memory: 6Gi, vcores: 1, duration: 31}
  - name: s1
    count: 240
    memory: 6Gi
    vcores: 2
    duration: 14
    after: [s0]
  - {name: s2, count: 6, memory: 8Gi, vcores: 3, duration: 12}
- name: app3
  queue: b2
  user: bob
  submit: 31930ms
  am: none
  stages:
  - {name: s0, count: 88, memory: 4Gi, vcores: 1, duration: 6}
- name: app0
  queue: root.b.b2
  user: bob
  submit: 15648ms
  stages:
  - {name: s0, count: 32, memory: 4Gi, vcores: 1, duration: 25}
  - name: s1
    count: 8
    memory: 8Gi
    vcores: 1
    duration: 21
    after: [s0]
  - {name: s2, count: 280, memory: 6Gi, vcores: 2, duration: 16}
