until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 22528, vcores: 16}
  - {name: mid, count: 1, memory: 16Gi, vcores: 16}
  - {name: old, count: 3, memory: 22528, vcores: 16}
scheduler:
  calculator: memory
  queues:
    a:
      capacity: 28
      priority: 2
      ordering-policy: priority-utilization
      queues:
        a1: {capacity: 83, user-limit-factor: 100, priority: 2}
        a2:
          capacity: 17
          priority: 1
          queues:
            a21: {capacity: 23, user-limit-factor: 100, priority: 2}
            a22: {capacity: 77, priority: 2, user-limit-factor: 100}
    b: {capacity: 72, user-limit-factor: 100, minimum-user-limit-percent: 33, ordering-policy.fair.enable-size-based-weight: true, priority: 1}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.scheduler.minimum-allocation-mb: 2048, yarn.cluster.max-application-priority: 5, yarn.scheduler.capacity.root.ordering-policy: priority-utilization,
    yarn.scheduler.capacity.user.max-parallel-apps: 3, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.25, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5,
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0.3, yarn.resourcemanager.monitor.capacity.preemption.select_based_on_reserved_containers: true, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.enabled: true,
    yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms: 10000, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.allow-move-reservation: true}
apps:
- name: app0
  queue: root.a.a1
  user: cy
  submit: 0
  stages:
  - {name: s0, count: 150, memory: 1Gi, duration: 280}
- name: app2
  queue: root.b
  user: bob
  submit: 0
  stages:
  - {name: s0, count: 14, memory: 7Gi, vcores: 1, duration: 111}
- name: app3
  queue: b
  user: cy
  submit: 32
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 11, memory: 2Gi, vcores: 3, duration: 188, priority: 2}
  - name: s1
    count: 19
    memory: 4Gi
    vcores: 3
    duration: 48
    after: [s0]
- name: app4
  queue: a22
  user: cy
  submit: 40
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 24, memory: 6Gi, vcores: 2, duration: 167}
  - name: s1
    count: 4
    memory: 2Gi
    vcores: 1
    duration: 102
    after: [s0]
- name: app5
  queue: b
  user: bob
  submit: 69
  priority: 1
  stages:
  - {name: s0, count: 1, memory: 7Gi, vcores: 1, duration: 120}
  - name: s1
    count: 4
    memory: 700
    vcores: 1
    duration: 153
    after: [s0]
- name: app1
  queue: a22
  user: bob
  submit: 108
  am: none
  priority: 9
  stages:
  - {name: s0, count: 13, memory: 8Gi, vcores: 3, duration: 99}
  - name: s1
    count: 15
    memory: 2Gi
    vcores: 1
    duration: 36
    after: [s0]
