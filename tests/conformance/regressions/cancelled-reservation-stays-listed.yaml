# A reservation that is cancelled in the place of a container goes on counting towards what its queue gives back.
until: 62
cluster:
  nodes:
  - {name: big, count: 1, memory: 8Gi, vcores: 8}
  - {name: mid, count: 3, memory: 12Gi, vcores: 8}
  - {name: labx, count: 4, memory: 12Gi, vcores: 8, label: x}
  shared-labels: [x]
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 5
      accessible-node-labels.x.capacity: 20
      accessible-node-labels.x.maximum-capacity: 33
      accessible-node-labels.y.capacity: 60
      queues:
        a1: {capacity: 41, accessible-node-labels.x.capacity: 10, accessible-node-labels.y.capacity: 40}
        a2:
          capacity: 35
          accessible-node-labels.x.capacity: 50
          accessible-node-labels.y.capacity: 30
          queues:
            a21: {capacity: 84, accessible-node-labels.x.capacity: 70, accessible-node-labels.y.capacity: 40}
            a22: {capacity: 16, accessible-node-labels.x.capacity: 30, accessible-node-labels.y.capacity: 60}
        a3: {capacity: 24, accessible-node-labels.x.capacity: 40, accessible-node-labels.y.capacity: 30}
    b: {capacity: 95, accessible-node-labels.x.capacity: 80, accessible-node-labels.y.capacity: 40}
  properties: {yarn.scheduler.capacity.reservations-continue-look-all-nodes: false, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.25,
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1}
groups:
  ann: [eng]
  bob: [eng]
  cy: [eng]
apps:
- name: app7
  stages:
  - {name: s0, count: 1, memory: 700, vcores: 3, duration: 70, gpus: 1}
- name: app10
  queue: root.a.a1
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 3, duration: 192}
