until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 32Gi, vcores: 8}
  - {name: mid, count: 3, memory: 8Gi, vcores: 12}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 1w, user-limit-factor: 100, minimum-user-limit-percent: 33}
    b:
      capacity: 9w
      queues:
        b1: {capacity: 1w, maximum-capacity: 42, user-limit-factor: 10, default-application-lifetime: 40}
        b2: {capacity: 6w, user-limit-factor: 10}
        b3: {capacity: 2w}
  properties: {yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 2, yarn.scheduler.capacity.maximum-applications: 30, yarn.scheduler.capacity.global-queue-max-application: 4, yarn.scheduler.capacity.skip-allocate-on-nodes-with-reserved-containers: true}
apps:
- name: app2
  queue: b3
  user: bob
  submit: 0
  stages:
  - {name: s0, count: 7, memory: 1568, vcores: 1, duration: 17, priority: 10}
  - {name: s1, count: 2, memory: 1Gi, vcores: 1, duration: 55}
- name: app4
  queue: b3
  user: ann
  submit: 7
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 13, memory: 3Gi, vcores: 1, duration: 27}
  - name: s1
    count: 4
    memory: 700
    vcores: 3
    duration: 1ms
    after: [s0]
    priority: 20
- name: app6
  queue: b1
  user: bob
  submit: 35
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 1, memory: 6Gi, vcores: 1, duration: 46}
- name: app5
  queue: b2
  user: cy
  submit: 39
  stages:
  - {name: s0, count: 9, memory: 3Gi, vcores: 3, duration: 30, priority: 2}
- name: app1
  queue: b3
  user: cy
  submit: 81
  stages:
  - {name: s0, count: 12, memory: 700, vcores: 1, duration: 18, priority: 2}
  - {name: s1, count: 12, memory: 700, vcores: 2, duration: 3, priority: 2}
- name: app0
  queue: b2
  user: bob
  submit: 109
  am: none
  stages:
  - {name: s0, count: 3, memory: 700, vcores: 1, duration: 47}
- name: app3
  queue: b3
  user: ann
  submit: 119
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 8, memory: 2Gi, vcores: 1, duration: 36}
