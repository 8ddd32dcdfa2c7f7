until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 32Gi, vcores: 12}
  - {name: mid, count: 2, memory: 22528, vcores: 8}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 66, user-limit-factor: -1}
    b: {capacity: 34, maximum-capacity: 68, user-limit-factor: 100, maximum-am-resource-percent: 1}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.minimum-allocation-mb: 2048, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000,
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.5, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1, yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0,
    yarn.scheduler.capacity.root.ordering-policy: priority-utilization, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.enabled: true, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms: 5000}
apps:
- name: app0
  queue: b
  user: ann
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 60, memory: 2Gi, duration: 280}
  - name: s1
    count: 8
    memory: 6Gi
    vcores: 3
    duration: 203
    after: [s0]
- name: app3
  queue: a
  user: bob
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 1, memory: 700, vcores: 2, duration: 143, priority: 2}
- name: app2
  queue: a
  user: ann
  submit: 5
  stages:
  - {name: s0, count: 21, memory: 6Gi, vcores: 1, duration: 75}
  - name: s1
    count: 24
    memory: 700
    vcores: 1
    duration: 32
    after: [s0]
- name: app5
  queue: b
  user: cy
  submit: 27
  stages:
  - {name: s0, count: 11, memory: 700, vcores: 1, duration: 92}
- name: app1
  queue: a
  user: ann
  submit: 49
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 22, memory: 2Gi, vcores: 3, duration: 176}
  - {name: s1, count: 15, memory: 1568, vcores: 3, duration: 188, priority: 2}
- name: app4
  queue: root.a
  user: bob
  submit: 73
  stages:
  - {name: s0, count: 13, memory: 2Gi, vcores: 1, duration: 182}
  - name: s1
    count: 22
    memory: 2Gi
    vcores: 1
    duration: 174
    after: [s0]
    priority: 20
