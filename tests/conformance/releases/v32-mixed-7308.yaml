until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 8Gi, vcores: 4, gpus: 4}
  - {name: mid, count: 4, memory: 32Gi, vcores: 4}
  - {name: old, count: 3, memory: 12Gi, vcores: 8}
  - {name: labx, count: 3, memory: 8Gi, vcores: 8, label: x}
  heartbeat: 3s
  shared-labels: [x]
scheduler:
  release: '3.2'
  calculator: dominant
  queues:
    a:
      capacity: 74
      accessible-node-labels.x.capacity: 50
      queues:
        a1: {capacity: 22, accessible-node-labels.x.capacity: 70, accessible-node-labels.x.maximum-capacity: 81, disable_preemption: true, user-limit-factor: 100, ordering-policy: fair, default-application-priority: 2}
        a2: {capacity: 78, maximum-capacity: 98, accessible-node-labels.x.capacity: 30, user-limit-factor: 10, user-settings.ann.weight: 0.5, max-parallel-apps: 1}
    b: {capacity: 26, accessible-node-labels.x.capacity: 50, user-limit-factor: 2, default-node-label-expression: x, default-application-priority: 2}
  properties: {yarn.scheduler.capacity.root.accessible-node-labels.x.capacity: 100, yarn.scheduler.minimum-allocation-mb: 512, yarn.cluster.max-application-priority: 5, yarn.scheduler.capacity.root.ordering-policy: priority-utilization,
    yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 0, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1,
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1, yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0, yarn.resourcemanager.monitor.capacity.preemption.select_based_on_reserved_containers: true}
apps:
- name: app0
  queue: a1
  user: dee
  submit: 0
  stages:
  - {name: s0, count: 60, memory: 3Gi, duration: 280}
  - {name: s1, count: 16, memory: 6Gi, vcores: 1, duration: 141, gpus: 1, label: x}
  - name: s2
    count: 16
    memory: 2Gi
    vcores: 2
    duration: 226
    after: [s0]
    priority: 10
    label: x
- name: app1
  queue: b
  user: cy
  submit: 60
  stages:
  - {name: s0, count: 20, memory: 6Gi, vcores: 3, duration: 98}
- name: app2
  queue: b
  user: dee
  submit: 60
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 3, memory: 1Gi, vcores: 1, duration: 49, priority: 10, label: x}
  - name: s1
    count: 9
    memory: 700
    vcores: 3
    duration: 170
    after: [s0]
    label: x
  - name: s2
    count: 6
    memory: 2Gi
    vcores: 1
    duration: 121
    after: [s1]
    priority: 10
- name: app3
  queue: b
  user: bob
  submit: 57
  am: {memory: 2Gi, vcores: 1}
  priority: 5
  stages:
  - {name: s0, count: 21, memory: 1Gi, vcores: 2, duration: 71, priority: 20}
- name: app4
  queue: a2
  user: cy
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 14, memory: 2Gi, vcores: 3, duration: 221, priority: 2}
  - name: s1
    count: 22
    memory: 4Gi
    vcores: 1
    duration: 119
    after: [s0]
- name: app5
  queue: a1
  user: ann
  submit: 34
  priority: 0
  stages:
  - {name: s0, count: 15, memory: 1Gi, vcores: 2, duration: 221, gpus: 1, label: x}
  - {name: s1, count: 3, memory: 4Gi, vcores: 1, duration: 193}
