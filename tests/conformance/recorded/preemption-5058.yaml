until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 22528, vcores: 16}
  - {name: mid, count: 2, memory: 12Gi, vcores: 12}
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 40
      queues:
        a1: {capacity: 65, user-limit-factor: 100, minimum-user-limit-percent: 50}
        a2: {capacity: 35, maximum-capacity: 92, user-limit-factor: 100, minimum-user-limit-percent: 10}
    b:
      capacity: 60
      priority: 1
      queues:
        b1: {capacity: 50, user-limit-factor: 100}
        b2: {capacity: 50, maximum-capacity: 68, user-limit-factor: 4}
  properties: {yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1, yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0,
    yarn.scheduler.capacity.root.ordering-policy: priority-utilization, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.enabled: true, yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms: 5000}
apps:
- name: app0
  queue: root.b.b1
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 60, memory: 3Gi, duration: 280}
  - name: s1
    count: 10
    memory: 4Gi
    vcores: 2
    duration: 124
    after: [s0]
  - {name: s2, count: 1, memory: 700, vcores: 3, duration: 228}
- name: app3
  queue: a2
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 15, memory: 1Gi, vcores: 1, duration: 54}
  - {name: s1, count: 21, memory: 1568, vcores: 1, duration: 221, priority: 2}
- name: app4
  queue: root.b.b2
  user: bob
  submit: 2
  am: none
  stages:
  - {name: s0, count: 7, memory: 3Gi, vcores: 1, duration: 186}
- name: app6
  queue: a2
  user: ann
  submit: 26
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 13, memory: 2Gi, vcores: 1, duration: 199}
  - name: s1
    count: 1
    memory: 700
    vcores: 3
    duration: 187
    after: [s0]
- name: app1
  queue: a2
  user: ann
  submit: 30
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 10, memory: 6Gi, vcores: 3, duration: 236}
- name: app5
  queue: b2
  user: bob
  submit: 63
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 21, memory: 3Gi, vcores: 1, duration: 204, priority: 20}
  - {name: s1, count: 23, memory: 700, vcores: 1, duration: 233}
  - name: s2
    count: 12
    memory: 2Gi
    vcores: 1
    duration: 211
    after: [s1]
- name: app2
  queue: a1
  user: bob
  submit: 84
  am: none
  stages:
  - {name: s0, count: 1, memory: 3Gi, vcores: 1, duration: 72}
