until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 22528, vcores: 12}
  - {name: mid, count: 2, memory: 16Gi, vcores: 8}
  heartbeat: 500ms
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 5w
      maximum-capacity: 52
      queues:
        a1: {capacity: 8w, maximum-capacity: 83, user-limit-factor: 10}
        a2: {capacity: 1w, user-limit-factor: 1.5, minimum-user-limit-percent: 50, maximum-am-resource-percent: 1}
    b: {capacity: 4w, user-limit-factor: 10, maximum-am-resource-percent: 0.5}
    c: {capacity: 1w, maximum-capacity: 63, user-limit-factor: 2, maximum-am-resource-percent: 1}
  properties: {yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 5}
apps:
- name: app0
  queue: a2
  user: cy
  submit: 12
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 11, memory: 1568, vcores: 3, duration: 48}
  - name: s1
    count: 7
    memory: 1Gi
    vcores: 1
    duration: 24
    after: [s0]
    priority: 20
- name: app3
  queue: a1
  user: ann
  submit: 22
  stages:
  - {name: s0, count: 9, memory: 1Gi, vcores: 3, duration: 2}
  - {name: s1, count: 3, memory: 1568, vcores: 2, duration: 3, priority: 10}
  - {name: s2, count: 14, memory: 700, vcores: 1, duration: 19}
- name: app2
  queue: a2
  user: ann
  submit: 31
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 4, memory: 3Gi, vcores: 2, duration: 14}
- name: app1
  queue: root.b
  user: cy
  submit: 113
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 12, memory: 2Gi, vcores: 3, duration: 49, priority: 20}
