until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 8Gi, vcores: 12}
  - {name: mid, count: 3, memory: 22528, vcores: 16}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 20, user-limit-factor: 100, minimum-user-limit-percent: 50}
    b:
      capacity: 41
      maximum-capacity: 77
      disable_preemption: true
      queues:
        b1: {capacity: 3, disable_preemption: true, user-limit-factor: 1.5}
        b2: {capacity: 97, user-limit-factor: 2, minimum-user-limit-percent: 50, maximum-am-resource-percent: 0.5}
    c: {capacity: 29, maximum-capacity: 72, user-limit-factor: 4, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.2}
    d: {capacity: 10, user-limit-factor: -1, maximum-am-resource-percent: 0.5}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 0, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5,
    yarn.resourcemanager.monitor.capacity.preemption.select_based_on_reserved_containers: true, yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: true,
    yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.max-wait-before-kill: 3000, yarn.resourcemanager.monitor.capacity.preemption.conservative-drf: true}
apps:
- name: app0
  queue: a
  user: ann
  submit: 207ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 60, memory: 4Gi, duration: 280}
  - name: s1
    count: 22
    memory: 6Gi
    vcores: 2
    duration: 159
    after: [s0]
- name: app2
  queue: d
  user: ann
  submit: 3532ms
  stages:
  - {name: s0, count: 12, memory: 6Gi, vcores: 1, duration: 200}
- name: app3
  queue: c
  user: bob
  submit: 41018ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 2, memory: 1Gi, vcores: 1, duration: 103}
- name: app1
  queue: root.c
  user: bob
  submit: 60424ms
  am: none
  stages:
  - {name: s0, count: 9, memory: 3Gi, vcores: 1, duration: 216, priority: 2}
  - name: s1
    count: 8
    memory: 1Gi
    vcores: 1
    duration: 110
    after: [s0]
    priority: 2
