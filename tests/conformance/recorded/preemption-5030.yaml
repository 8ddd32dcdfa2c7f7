until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 8Gi, vcores: 4}
  - {name: mid, count: 3, memory: 32Gi, vcores: 8}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 25, maximum-capacity: 46, user-limit-factor: 4, maximum-am-resource-percent: 0.5}
    b:
      capacity: 40
      priority: 2
      queues:
        b1: {capacity: 59, maximum-capacity: 94, priority: 2, user-limit-factor: 1.5}
        b2:
          capacity: 34
          queues:
            b21: {capacity: 5, maximum-capacity: 48, priority: 2, user-limit-factor: 2, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.2}
            b22: {capacity: 95, user-limit-factor: 100}
        b3: {capacity: 7, priority: 2, user-limit-factor: 10}
    c: {capacity: 35, priority: 2, disable_preemption: true, user-limit-factor: 4}
    d: {capacity: 0, user-limit-factor: 100, minimum-user-limit-percent: 50, maximum-allocation-mb: 4096}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.minimum-allocation-mb: 512, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1,
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5, yarn.resourcemanager.monitor.capacity.preemption.additional_res_balance_based_on_reserved_containers: true, yarn.resourcemanager.monitor.capacity.preemption.conservative-drf: true}
apps:
- name: app0
  queue: b22
  user: ann
  submit: 344ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 60, memory: 4Gi, duration: 280}
  - {name: s1, count: 22, memory: 2Gi, vcores: 2, duration: 77, priority: 10}
  - {name: s2, count: 3, memory: 2Gi, vcores: 1, duration: 87}
- name: app2
  queue: root.b.b1
  user: ann
  submit: 647ms
  am: none
  stages:
  - {name: s0, count: 24, memory: 2Gi, vcores: 3, duration: 75}
  - name: s1
    count: 9
    memory: 1Gi
    vcores: 1
    duration: 206
    after: [s0]
- name: app1
  queue: b22
  user: bob
  submit: 33014ms
  am: none
  stages:
  - {name: s0, count: 12, memory: 1568, vcores: 2, duration: 200}
  - name: s1
    count: 10
    memory: 3Gi
    vcores: 1
    duration: 181
    after: [s0]
- name: app3
  queue: d
  user: ann
  submit: 60778ms
  stages:
  - {name: s0, count: 14, memory: 4Gi, vcores: 1, duration: 33}
  - {name: s1, count: 24, memory: 6Gi, vcores: 1, duration: 190}
  - name: s2
    count: 5
    memory: 6Gi
    vcores: 1
    duration: 157
    after: [s1]
    priority: 10
