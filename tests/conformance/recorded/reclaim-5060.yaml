until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 32Gi, vcores: 8}
  - {name: mid, count: 4, memory: 16Gi, vcores: 16}
  - {name: old, count: 4, memory: 32Gi, vcores: 12}
  heartbeat: 500ms
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 54, user-limit-factor: 100, maximum-allocation-mb: 4096, priority: 2}
    b:
      capacity: 8
      maximum-capacity: 56
      queues:
        b1: {capacity: 75, user-limit-factor: 100}
        b2: {capacity: 25, user-limit-factor: 100, intra-queue-preemption.disable_preemption: true}
    c:
      capacity: 8
      queues:
        c1: {capacity: 74, user-limit-factor: 100}
        c2: {capacity: 20, user-limit-factor: 100}
        c3:
          capacity: 6
          maximum-capacity: 46
          queues:
            c31: {capacity: 45, priority: 2, disable_preemption: true, user-limit-factor: 100}
            c32: {capacity: 20, user-limit-factor: 100, minimum-user-limit-percent: 25}
            c33: {capacity: 35, user-limit-factor: 100, intra-queue-preemption.disable_preemption: true}
    d: {capacity: 30, priority: 1, user-limit-factor: 100}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 1000,
    yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000, yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0.3, yarn.resourcemanager.monitor.capacity.preemption.conservative-drf: true,
    yarn.scheduler.capacity.root.ordering-policy: priority-utilization, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.enabled: true, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms: 1000}
apps:
- name: app0
  queue: c2
  user: cy
  submit: 0
  am: none
  stages:
  - {name: s0, count: 150, memory: 1Gi, duration: 280}
  - {name: s1, count: 19, memory: 6Gi, vcores: 1, duration: 199}
  - name: s2
    count: 10
    memory: 6Gi
    vcores: 1
    duration: 41
    after: [s0]
- name: app7
  queue: b1
  user: ann
  submit: 8
  stages:
  - {name: s0, count: 11, memory: 3Gi, vcores: 1, duration: 71, priority: 20}
  - {name: s1, count: 8, memory: 8Gi, vcores: 2, duration: 147}
- name: app6
  queue: c2
  user: cy
  submit: 37
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 4, memory: 2Gi, vcores: 1, duration: 193}
  - name: s1
    count: 13
    memory: 2Gi
    vcores: 1
    duration: 73
    after: [s0]
- name: app8
  queue: root.c.c2
  user: ann
  submit: 57
  stages:
  - {name: s0, count: 5, memory: 4Gi, vcores: 2, duration: 238}
- name: app4
  queue: c33
  user: ann
  submit: 60
  stages:
  - {name: s0, count: 1, memory: 6Gi, vcores: 2, duration: 30}
  - {name: s1, count: 4, memory: 6Gi, vcores: 1, duration: 239}
- name: app5
  queue: b2
  user: ann
  submit: 68
  stages:
  - {name: s0, count: 13, memory: 8Gi, vcores: 3, duration: 120}
- name: app1
  queue: c32
  user: cy
  submit: 102
  stages:
  - {name: s0, count: 7, memory: 4Gi, vcores: 2, duration: 174, priority: 10}
- name: app3
  queue: a
  user: ann
  submit: 106
  stages:
  - {name: s0, count: 10, memory: 8Gi, vcores: 1, duration: 233, priority: 10}
  - {name: s1, count: 14, memory: 2Gi, vcores: 1, duration: 143}
  - name: s2
    count: 2
    memory: 4Gi
    vcores: 2
    duration: 172
    after: [s1]
- name: app2
  queue: c33
  user: bob
  submit: 116
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 11, memory: 4Gi, vcores: 1, duration: 55}
  - name: s1
    count: 16
    memory: 6Gi
    vcores: 3
    duration: 106
    after: [s0]
  - {name: s2, count: 5, memory: 6Gi, vcores: 1, duration: 110}
