until: 149
cluster:
  nodes:
  - {name: big, count: 1, memory: 16Gi, vcores: 8}
  - {name: mid, count: 4, memory: 16Gi, vcores: 12}
  - {name: old, count: 1, memory: 22528, vcores: 4}
  - {name: labx, count: 2, memory: 8Gi, vcores: 8, label: x}
  shared-labels: [x]
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 4w
      accessible-node-labels.x.capacity: 60w
      accessible-node-labels.x.maximum-capacity: 85
      accessible-node-labels.y.capacity: 40w
      queues:
        a1: {capacity: 1w, maximum-capacity: 79, accessible-node-labels.x.capacity: 20w, accessible-node-labels.y.capacity: 40w, minimum-user-limit-percent: 33, maximum-am-resource-percent: 0.5, maximum-applications: 2,
          user-limit-factor: 100}
        a2: {capacity: 3w, maximum-capacity: 54, accessible-node-labels.x.capacity: 20w, accessible-node-labels.y.capacity: 20w, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1, maximum-allocation-mb: 4096}
        a3: {capacity: 6w, accessible-node-labels.x.capacity: 60w, accessible-node-labels.x.maximum-capacity: 96, accessible-node-labels.y.capacity: 40w, user-limit-factor: 2, minimum-user-limit-percent: 25}
    b:
      capacity: 4w
      accessible-node-labels.x.capacity: 20w
      accessible-node-labels.x.maximum-capacity: 25
      accessible-node-labels.y.capacity: 10w
      queues:
        b1: {capacity: 1w, accessible-node-labels.x.capacity: 40w, accessible-node-labels.x.maximum-capacity: 85}
        b2:
          capacity: 1w
          queues:
            b21: {capacity: 1w}
            b22: {capacity: 8w}
            b23: {capacity: 1w}
        b3: {capacity: 7w}
    c: {capacity: 1w}
  properties: {yarn.resourcemanager.scheduler.monitor.enable: true}
apps:
- name: app0
  queue: root.a.a1
  user: bob
  submit: 0
  am: {label: x}
  label: x
  stages:
  - {name: s0, count: 60, memory: 4Gi, duration: 280}
- name: app3
  queue: a2
  user: bob
  submit: 3
  stages:
  - {name: s0, count: 13, memory: 700, vcores: 2, duration: 86}
- name: app8
  queue: root.a.a2
  user: cy
  submit: 75
  stages:
  - {name: s0, count: 14, memory: 1568, vcores: 1, duration: 98}
- name: app6
  queue: root.a.a2
  user: dee
  submit: 93
  am: none
  stages:
  - {name: s0, count: 23, memory: 2Gi, vcores: 1, duration: 111}
