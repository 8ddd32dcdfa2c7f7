until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 16Gi, vcores: 4}
  - {name: mid, count: 4, memory: 16Gi, vcores: 12}
  heartbeat: 500ms
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 18
      maximum-capacity: 37
      queues:
        a1: {capacity: 75, maximum-capacity: 97, user-limit-factor: 100}
        a2: {capacity: 25, maximum-capacity: 53, priority: 1, user-limit-factor: -1, minimum-user-limit-percent: 50}
        a3: {capacity: 0, maximum-capacity: 71, user-limit-factor: 4, maximum-am-resource-percent: 1, maximum-applications: 20}
    b: {capacity: 38, user-limit-factor: -1, minimum-user-limit-percent: 25}
    c: {capacity: 21, user-limit-factor: 2, maximum-am-resource-percent: 0.2}
    d: {capacity: 23, user-limit-factor: 100, maximum-am-resource-percent: 0.5, maximum-applications: 2, maximum-allocation-mb: 4096}
  properties: {yarn.scheduler.minimum-allocation-mb: 256, yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: -1, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000,
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5}
apps:
- name: app0
  queue: d
  user: bob
  submit: 0
  stages:
  - {name: s0, count: 60, memory: 2Gi, duration: 280}
  - name: s1
    count: 20
    memory: 1568
    vcores: 1
    duration: 59
    after: [s0]
    priority: 20
  - name: s2
    count: 2
    memory: 1Gi
    vcores: 3
    duration: 168
    after: [s1]
- name: app1
  queue: a2
  user: dee
  submit: 25
  am: none
  stages:
  - {name: s0, count: 17, memory: 3Gi, vcores: 1, duration: 66}
- name: app2
  queue: a1
  user: bob
  submit: 115
  am: none
  stages:
  - {name: s0, count: 9, memory: 4Gi, vcores: 1, duration: 70}
  - {name: s1, count: 2, memory: 1Gi, vcores: 3, duration: 127}
  - {name: s2, count: 1, memory: 2Gi, vcores: 1, duration: 175}
- name: app3
  queue: root.b
  user: dee
  submit: 15
  am: none
  stages:
  - {name: s0, count: 2, memory: 1Gi, vcores: 2, duration: 167}
