until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 16Gi, vcores: 12, gpus: 8}
  - name: mid
    count: 2
    memory: 22528
    vcores: 4
    resources: {fpga: 3}
  - {name: old, count: 1, memory: 32Gi, vcores: 4, gpus: 1}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 73, user-limit-factor: 100, minimum-user-limit-percent: 33, priority: 1}
    b:
      capacity: 3
      maximum-capacity: 74
      queues:
        b1:
          capacity: 9
          disable_preemption: true
          queues:
            b11: {capacity: 1, priority: 2, disable_preemption: true, user-limit-factor: 100, minimum-user-limit-percent: 10, intra-queue-preemption.disable_preemption: true}
            b12: {capacity: 71, priority: 2, user-limit-factor: 100, intra-queue-preemption.disable_preemption: true}
            b13: {capacity: 28, user-limit-factor: 100, maximum-am-resource-percent: 0.5}
        b2: {capacity: 37, user-limit-factor: 100, maximum-am-resource-percent: 0.2, priority: 2}
        b3: {capacity: 54, user-limit-factor: 100, maximum-am-resource-percent: 1}
    c:
      capacity: 24
      priority: 2
      queues:
        c1: {capacity: 5, user-limit-factor: 100, maximum-am-resource-percent: 1}
        c2: {capacity: 95, disable_preemption: true, user-limit-factor: 100, priority: 3, intra-queue-preemption.disable_preemption: true}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.minimum-allocation-mb: 256, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 0,
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1, yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: true, yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.max-wait-before-kill: 3000,
    yarn.resourcemanager.monitor.capacity.preemption.observe_only: true, yarn.resourcemanager.monitor.capacity.preemption.additional_res_balance_based_on_reserved_containers: true}
apps:
- name: app0
  queue: b11
  user: dee
  submit: 0
  stages:
  - {name: s0, count: 150, memory: 1Gi, duration: 280}
- name: app2
  queue: root.c.c2
  user: dee
  submit: 61
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 1, memory: 1Gi, vcores: 2, duration: 131}
  - name: s1
    count: 18
    memory: 6Gi
    vcores: 1
    duration: 138
    after: [s0]
    priority: 10
- name: app3
  queue: root.b.b2
  user: cy
  submit: 76
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 18, memory: 2Gi, vcores: 1, duration: 181}
- name: app1
  queue: c1
  user: ann
  submit: 89
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 12, memory: 2Gi, vcores: 1, duration: 209, priority: 10}
  - name: s1
    count: 11
    memory: 2Gi
    vcores: 1
    duration: 165
    resources: {fpga: 2}
    after: [s0]
