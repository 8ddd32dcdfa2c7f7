until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 12Gi, vcores: 8}
  - {name: mid, count: 4, memory: 8Gi, vcores: 4}
  - {name: old, count: 1, memory: 12Gi, vcores: 8}
  - {name: labx, count: 4, memory: 8Gi, vcores: 4, label: x}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 19, accessible-node-labels.x.capacity: 60, user-limit-factor: 2, maximum-am-resource-percent: 0.2, ordering-policy: fifo-with-partitions, user-settings.ann.weight: 0.5, ordering-policy.exclusive-enforced-partitions: x}
    b: {capacity: 81, maximum-capacity: 86, accessible-node-labels.x.capacity: 40, priority: 2, user-limit-factor: -1, minimum-user-limit-percent: 33, ordering-policy: fifo-with-partitions, default-application-priority: 4,
      accessible-node-labels.x.maximum-am-resource-percent: 0.1, ordering-policy.exclusive-enforced-partitions: x}
  properties: {yarn.scheduler.capacity.root.accessible-node-labels.x.capacity: 100, yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.cluster.max-application-priority: 5}
apps:
- name: app1
  queue: root.a
  user: ann
  submit: 809ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 14, memory: 2Gi, vcores: 1, duration: 50, priority: 10}
  - {name: s1, count: 12, memory: 4Gi, vcores: 2, duration: 12, priority: 20, label: x}
  - name: s2
    count: 1
    memory: 700
    vcores: 1
    duration: 56
    after: [s0]
  label: x
- name: app2
  queue: b
  user: bob
  submit: 539ms
  am: {memory: 2Gi, vcores: 1}
  priority: 0
  stages:
  - {name: s0, count: 1, memory: 1568, vcores: 3, duration: 53}
  - name: s1
    count: 5
    memory: 700
    vcores: 2
    duration: 49
    after: [s0]
    label: x
  - name: s2
    count: 4
    memory: 6Gi
    vcores: 1
    duration: 9
    after: [s0]
- name: app0
  queue: root.b
  user: ann
  submit: 17762ms
  priority: 9
  stages:
  - {name: s0, count: 11, memory: 4Gi, vcores: 1, duration: 33}
  - {name: s1, count: 8, memory: 2Gi, vcores: 1, duration: 47}
  - {name: s2, count: 4, memory: 6Gi, vcores: 1, duration: 44, label: x}
- name: app3
  queue: a
  user: ann
  submit: 69988ms
  stages:
  - {name: s0, count: 8, memory: 3Gi, vcores: 1, duration: 55, priority: 2}
