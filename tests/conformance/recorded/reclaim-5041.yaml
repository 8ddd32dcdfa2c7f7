until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 32Gi, vcores: 4, gpus: 2}
  - name: mid
    count: 3
    memory: 8Gi
    vcores: 12
    resources: {fpga: 3}
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 90
      disable_preemption: true
      queues:
        a1: {capacity: 15, user-limit-factor: 100, minimum-user-limit-percent: 25, priority: 1}
        a2: {capacity: 85, user-limit-factor: 100, priority: 1}
    b: {capacity: 10, user-limit-factor: 100, priority: 1}
  properties: {yarn.scheduler.minimum-allocation-mb: 2048, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 1000, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000,
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1, yarn.resourcemanager.monitor.capacity.preemption.select_based_on_reserved_containers: true, yarn.scheduler.capacity.root.ordering-policy: priority-utilization,
    yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.enabled: true, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.allow-move-reservation: true}
apps:
- name: app0
  queue: a1
  user: dee
  submit: 662ms
  am: none
  stages:
  - {name: s0, count: 150, memory: 2Gi, duration: 280}
  - name: s1
    count: 22
    memory: 7Gi
    vcores: 2
    duration: 162
    gpus: 1
    after: [s0]
  - name: s2
    count: 1
    memory: 4Gi
    vcores: 1
    duration: 42
    after: [s0]
    priority: 10
- name: app1
  queue: root.b
  user: cy
  submit: 101233ms
  stages:
  - name: s0
    count: 5
    memory: 7Gi
    vcores: 2
    duration: 49
    resources: {fpga: 1}
- name: app2
  queue: root.a.a1
  user: dee
  submit: 675ms
  am: none
  stages:
  - {name: s0, count: 6, memory: 6Gi, vcores: 2, duration: 140}
  - {name: s1, count: 20, memory: 8Gi, vcores: 1, duration: 136, priority: 2}
- name: app3
  queue: b
  user: bob
  submit: 109164ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 4, memory: 4Gi, vcores: 2, duration: 125}
  - {name: s1, count: 24, memory: 8Gi, vcores: 1, duration: 219, gpus: 1}
- name: app4
  queue: b
  user: bob
  submit: 45181ms
  stages:
  - {name: s0, count: 12, memory: 1568, vcores: 3, duration: 118, priority: 2}
  - name: s1
    count: 10
    memory: 8Gi
    vcores: 1
    duration: 189
    resources: {fpga: 2}
    after: [s0]
  - {name: s2, count: 13, memory: 8Gi, vcores: 1, duration: 84}
- name: app5
  queue: a2
  user: bob
  submit: 109100ms
  am: {memory: 1536, vcores: 2}
  stages:
  - name: s0
    count: 7
    memory: 4Gi
    vcores: 1
    duration: 196
    gpus: 1
    resources: {fpga: 1}
- name: app6
  queue: a2
  user: dee
  submit: 93079ms
  am: none
  stages:
  - name: s0
    count: 3
    memory: 6Gi
    vcores: 1
    duration: 100
    resources: {fpga: 1}
  - name: s1
    count: 4
    memory: 6Gi
    vcores: 2
    duration: 160
    gpus: 1
    resources: {fpga: 2}
    priority: 20
  - name: s2
    count: 3
    memory: 3Gi
    vcores: 2
    duration: 162
    gpus: 1
    after: [s1]
- name: app7
  queue: a1
  user: bob
  submit: 66236ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 17, memory: 7Gi, vcores: 1, duration: 131}
  - {name: s1, count: 8, memory: 8Gi, vcores: 1, duration: 176, gpus: 1}
- name: app8
  queue: root.b
  user: dee
  submit: 26808ms
  am: none
  stages:
  - {name: s0, count: 11, memory: 6Gi, vcores: 1, duration: 173}
- name: app9
  queue: late
  user: ann
  submit: 100095ms
  am: none
  stages:
  - name: s0
    count: 20
    memory: 700
    vcores: 1
    duration: 85
    resources: {fpga: 1}
  - {name: s1, count: 18, memory: 6Gi, vcores: 1, duration: 196, priority: 10}
events:
- at: 22
  set: {yarn.scheduler.capacity.root.queues: 'a,b,late', yarn.scheduler.capacity.root.a.capacity: 70, yarn.scheduler.capacity.root.late.capacity: 20}
