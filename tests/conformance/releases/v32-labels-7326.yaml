until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 8Gi, vcores: 12, gpus: 8}
  - name: mid
    count: 4
    memory: 8Gi
    vcores: 12
    resources: {fpga: 3}
  - {name: old, count: 1, memory: 16Gi, vcores: 8}
  - {name: labx, count: 4, memory: 32Gi, vcores: 8, gpus: 1, label: x}
  shared-labels: [x]
scheduler:
  release: '3.2'
  calculator: dominant
  queues:
    a: {capacity: 15, accessible-node-labels.x.capacity: 10, accessible-node-labels.x.maximum-capacity: 71, user-limit-factor: 100, minimum-user-limit-percent: 50, maximum-allocation-mb: 6144}
    b:
      capacity: 55
      maximum-capacity: 85
      accessible-node-labels.x.capacity: 10
      queues:
        b1: {capacity: 42, accessible-node-labels.x.capacity: 20, accessible-node-labels.x.maximum-capacity: 98, user-limit-factor: 2, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1}
        b2:
          capacity: 28
          accessible-node-labels.x.capacity: 20
          queues:
            b21: {capacity: 75, accessible-node-labels.x.capacity: 10, accessible-node-labels.x.maximum-capacity: 72, user-limit-factor: 10}
            b22: {capacity: 15, accessible-node-labels.x.capacity: 80}
            b23: {capacity: 10, accessible-node-labels.x.capacity: 10}
        b3: {capacity: 30, accessible-node-labels.x.capacity: 60, user-limit-factor: 100, minimum-user-limit-percent: 50}
    c:
      capacity: 25
      accessible-node-labels.x.capacity: 40
      accessible-node-labels.x.maximum-capacity: 72
      queues:
        c1: {capacity: 40, maximum-capacity: 82, accessible-node-labels.x.capacity: 10, accessible-node-labels.x.maximum-capacity: 67, user-limit-factor: 2, default-node-label-expression: x}
        c2: {capacity: 15, accessible-node-labels.x.capacity: 40, default-node-label-expression: x}
        c3:
          capacity: 45
          accessible-node-labels.x.capacity: 50
          queues:
            c31: {capacity: 40, accessible-node-labels.x.capacity: 90, minimum-user-limit-percent: 25}
            c32: {capacity: 60, maximum-capacity: 95, accessible-node-labels.x.capacity: 10, user-limit-factor: 100, default-node-label-expression: x}
    d:
      capacity: 5
      accessible-node-labels.x.capacity: 40
      queues:
        d1: {capacity: 20, maximum-capacity: 45, accessible-node-labels.x.capacity: 80, default-node-label-expression: x}
        d2: {capacity: 80, accessible-node-labels.x.capacity: 20, user-limit-factor: 4, minimum-user-limit-percent: 33, maximum-am-resource-percent: 0.5, maximum-applications: 20, maximum-allocation-mb: 4096}
  properties: {yarn.scheduler.capacity.root.accessible-node-labels.x.capacity: 100, yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.minimum-allocation-mb: 512}
apps:
- name: app4
  queue: d2
  user: cy
  submit: 252ms
  stages:
  - name: s0
    count: 8
    memory: 1Gi
    vcores: 3
    duration: 10
    resources: {fpga: 1}
  - name: s1
    count: 2
    memory: 2Gi
    vcores: 3
    duration: 10
    gpus: 1
    after: [s0]
    label: x
  - {name: s2, count: 2, memory: 700, vcores: 1, duration: 48, priority: 20, label: x}
- name: app1
  queue: b21
  user: ann
  submit: 43521ms
  am: {memory: 1536, vcores: 2}
  label: x
  stages:
  - name: s0
    count: 2
    memory: 6Gi
    vcores: 1
    duration: 15
    resources: {fpga: 1}
    priority: 2
    label: x
  - name: s1
    count: 8
    memory: 3Gi
    vcores: 1
    duration: 24
    after: [s0]
- name: app7
  queue: b21
  user: cy
  submit: 58849ms
  stages:
  - {name: s0, count: 10, memory: 6Gi, vcores: 1, duration: 9, gpus: 1, label: x}
- name: app2
  queue: c1
  user: cy
  submit: 79330ms
  stages:
  - {name: s0, count: 9, memory: 2Gi, vcores: 2, duration: 33, priority: 10}
- name: app3
  queue: c1
  user: bob
  submit: 79674ms
  am: none
  stages:
  - {name: s0, count: 11, memory: 700, vcores: 1, duration: 60, label: x}
  - name: s1
    count: 5
    memory: 6Gi
    vcores: 3
    duration: 15
    resources: {fpga: 2}
    after: [s0]
    priority: 10
    label: x
- name: app5
  queue: d2
  user: cy
  submit: 80958ms
  label: x
  stages:
  - name: s0
    count: 14
    memory: 700
    vcores: 1
    duration: 49
    resources: {fpga: 1}
    priority: 2
  - name: s1
    count: 11
    memory: 1568
    vcores: 1
    duration: 27
    after: [s0]
    priority: 10
    label: x
- name: app6
  queue: d2
  user: cy
  submit: 99525ms
  stages:
  - name: s0
    count: 4
    memory: 700
    vcores: 1
    duration: 50
    resources: {fpga: 2}
  - {name: s1, count: 13, memory: 1Gi, vcores: 3, duration: 19}
- name: app0
  queue: b23
  user: bob
  submit: 104915ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 2, memory: 1Gi, vcores: 1, duration: 27, gpus: 1, label: x}
