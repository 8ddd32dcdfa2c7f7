until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 32Gi, vcores: 16}
  - {name: mid, count: 1, memory: 16Gi, vcores: 12}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 4, user-limit-factor: 100, priority: 3}
    b: {capacity: 22, user-limit-factor: 100, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1, priority: 2}
    c: {capacity: 74, user-limit-factor: 100, priority: 3, intra-queue-preemption.disable_preemption: true}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.5,
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5, yarn.scheduler.capacity.root.ordering-policy: priority-utilization, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.enabled: true,
    yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms: 5000, yarn.resourcemanager.monitor.capacity.preemption.conservative-drf: true, yarn.resourcemanager.monitor.capacity.preemption.additional_res_balance_based_on_reserved_containers: true,
    yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.allow-move-reservation: true}
apps:
- name: app0
  queue: b
  user: ann
  submit: 0
  am: none
  stages:
  - {name: s0, count: 150, memory: 1Gi, duration: 280}
- name: app5
  queue: c
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 19, memory: 1Gi, vcores: 2, duration: 86, priority: 20}
  - {name: s1, count: 16, memory: 8Gi, vcores: 2, duration: 41, priority: 20}
- name: app4
  queue: root.c
  user: bob
  submit: 6
  am: none
  stages:
  - {name: s0, count: 1, memory: 8Gi, vcores: 1, duration: 31}
  - name: s1
    count: 15
    memory: 6Gi
    vcores: 1
    duration: 35
    after: [s0]
    priority: 20
- name: app7
  queue: a
  user: ann
  submit: 45
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 1, duration: 232}
- name: app3
  queue: b
  user: bob
  submit: 50
  stages:
  - {name: s0, count: 8, memory: 7Gi, vcores: 2, duration: 114, priority: 10}
  - name: s1
    count: 16
    memory: 1Gi
    vcores: 2
    duration: 31
    after: [s0]
- name: app8
  queue: b
  user: bob
  submit: 83
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 23, memory: 2Gi, vcores: 3, duration: 221, priority: 2}
- name: app9
  queue: late
  user: bob
  submit: 100
  am: none
  stages:
  - {name: s0, count: 6, memory: 6Gi, vcores: 2, duration: 43, priority: 10}
- name: app6
  queue: c
  user: ann
  submit: 95
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 18, memory: 6Gi, vcores: 1, duration: 96, priority: 2}
- name: app1
  queue: a
  user: bob
  submit: 98
  stages:
  - {name: s0, count: 8, memory: 6Gi, vcores: 1, duration: 132}
- name: app2
  queue: root.b
  user: bob
  submit: 106
  am: none
  stages:
  - {name: s0, count: 14, memory: 1Gi, vcores: 1, duration: 223}
  - {name: s1, count: 16, memory: 6Gi, vcores: 1, duration: 98}
events:
- at: 37
  set: {yarn.scheduler.capacity.root.queues: 'a,b,c,late', yarn.scheduler.capacity.root.c.capacity: 54, yarn.scheduler.capacity.root.late.capacity: 20}
- at: 69
  set: {yarn.scheduler.capacity.root.c.maximum-capacity: 100}
- {at: 166, remove-node: big-1}
