until: 109
cluster:
  nodes:
  - {name: big, count: 1, memory: 12Gi, vcores: 4, gpus: 2}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 35, maximum-capacity: 66, minimum-user-limit-percent: 25, ordering-policy: fair, ordering-policy.fair.enable-size-based-weight: true, default-application-priority: 4, max-parallel-apps: 1,
      acl_application_max_priority: '[user=ann max_priority=4 default_priority=3][user=* max_priority=1 default_priority=0]'}
    b: {capacity: 5, user-settings.ann.weight: 0.5, default-application-lifetime: 60, acl_application_max_priority: '[user=ann max_priority=4 default_priority=3][user=* max_priority=1 default_priority=0]'}
    c:
      capacity: 5
      maximum-capacity: 19
      ordering-policy: priority-utilization
      queues:
        c1: {capacity: 5}
        c2: {capacity: 10}
        c3:
          capacity: 85
          queues:
            c31: {capacity: 10}
            c32: {capacity: 67}
            c33: {capacity: 23}
    d:
      capacity: 55
      queues:
        d1: {capacity: 44}
        d2: {capacity: 56}
  properties: {yarn.scheduler.capacity.root.max-parallel-apps: 3}
apps:
- name: app2
  queue: root.d.d2
  user: cy
  submit: 0
  am: none
  stages:
  - {name: s0, count: 6, memory: 2Gi, vcores: 1, duration: 60, gpus: 1}
  priority: 1
- name: app6
  queue: root.c.c3.c31
  user: bob
  submit: 58
  priority: 1
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 1, duration: 57}
- name: app7
  queue: d1
  user: cy
  submit: 62
  am: {memory: 2Gi, vcores: 1}
  priority: 1
  stages:
  - {name: s0, count: 14, memory: 4Gi, vcores: 1, duration: 50}
- name: app9
  queue: a
  user: ann
  submit: 89
  am: none
  stages:
  - {name: s0, count: 13, memory: 1568, vcores: 1, duration: 4}
