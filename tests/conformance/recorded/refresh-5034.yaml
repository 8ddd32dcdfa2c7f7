until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 12Gi, vcores: 4}
  - {name: mid, count: 3, memory: 22528, vcores: 4}
  - {name: old, count: 2, memory: 8Gi, vcores: 16}
  heartbeat: 500ms
scheduler:
  calculator: memory
  queues:
    a: {capacity: 95, minimum-user-limit-percent: 50, ordering-policy: fair, default-application-priority: 2}
    b: {capacity: 5, user-limit-factor: 4, minimum-user-limit-percent: 33, user-settings.ann.weight: 0.5}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.cluster.max-application-priority: 5, yarn.scheduler.capacity.root.ordering-policy: priority-utilization}
apps:
- name: app4
  queue: a
  user: bob
  submit: 0
  priority: 1
  stages:
  - {name: s0, count: 1, memory: 6Gi, vcores: 1, duration: 41}
  - name: s1
    count: 14
    memory: 1Gi
    vcores: 1
    duration: 31
    after: [s0]
    priority: 20
  - name: s2
    count: 11
    memory: 700
    vcores: 2
    duration: 43
    after: [s0]
    priority: 20
- name: app3
  queue: root.b
  user: bob
  submit: 33
  priority: 3
  stages:
  - {name: s0, count: 1, memory: 6Gi, vcores: 2, duration: 16, priority: 2}
  - {name: s1, count: 13, memory: 2Gi, vcores: 1, duration: 47}
  - {name: s2, count: 6, memory: 2Gi, vcores: 2, duration: 5}
- name: app5
  queue: left
  user: cy
  submit: 184
  am: none
  priority: 0
  stages:
  - {name: s0, count: 1, memory: 1Gi, vcores: 3, duration: 14}
  - name: s1
    count: 5
    memory: 700
    vcores: 1
    duration: 48
    after: [s0]
    priority: 2
  - name: s2
    count: 8
    memory: 700
    vcores: 1
    duration: 34
    after: [s1]
- name: app0
  queue: a
  user: ann
  submit: 75
  priority: 1
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 1, duration: 24}
  - name: s1
    count: 9
    memory: 2Gi
    vcores: 1
    duration: 58
    after: [s0]
  - name: s2
    count: 9
    memory: 1Gi
    vcores: 1
    duration: 13
    after: [s0]
    priority: 10
- name: app6
  queue: right
  user: cy
  submit: 150
  am: none
  stages:
  - {name: s0, count: 5, memory: 2Gi, vcores: 1, duration: 42}
  - name: s1
    count: 13
    memory: 700
    vcores: 3
    duration: 16
    after: [s0]
  - name: s2
    count: 4
    memory: 1Gi
    vcores: 1
    duration: 57
    after: [s0]
- name: app1
  queue: b
  user: cy
  submit: 91
  priority: 3
  stages:
  - {name: s0, count: 5, memory: 4Gi, vcores: 1, duration: 46}
  - name: s1
    count: 4
    memory: 2Gi
    vcores: 1
    duration: 7
    after: [s0]
- name: app2
  queue: a
  user: ann
  submit: 113
  stages:
  - {name: s0, count: 9, memory: 6Gi, vcores: 1, duration: 35, priority: 20}
  - {name: s1, count: 14, memory: 3Gi, vcores: 2, duration: 37}
events:
- {at: 28, remove-node: old-0}
- at: 34
  set: {yarn.scheduler.capacity.root.a.state: STOPPED}
- at: 41
  set: {yarn.scheduler.capacity.node-locality-delay: 5}
- at: 61
  add-node: {name: old-0, memory: 8Gi, vcores: 16}
- at: 77
  set: {yarn.scheduler.capacity.root.a.queues: 'left,right', yarn.scheduler.capacity.root.a.state: RUNNING, yarn.scheduler.capacity.root.a.left.capacity: 30, yarn.scheduler.capacity.root.a.right.capacity: 70}
- at: 160
  set: {yarn.scheduler.capacity.root.b.priority: 3}
- at: 181
  set: {yarn.scheduler.capacity.root.b.ordering-policy: fair}
