# Five departments of five teams. Two teams take all that is idle, and three cannot borrow.
# known: root.ads.etl.user-limit-factor=2.5
# known: root.search.etl.maximum-capacity=10
# known: root.maps.ml.user-limit-factor=2.5
# known: root.video.dev.maximum-capacity=10
# known: root.pay.bi.user-limit-factor=2.5
cluster:
  nodes:
    - {name: worker, count: 16, memory: 64Gi, vcores: 32}
scheduler:
  config: [many-queues.xml]
until: 3h
apps:
  - {name: ads-etl, queue: root.ads.etl, user: ads-etl, submit: 0s, stages: [{count: 45, memory: 4Gi, duration: 180s}]}
  - {name: ads-ml, queue: root.ads.ml, user: ads-ml, submit: 156s, stages: [{count: 7, memory: 4Gi, duration: 120s}]}
  - {name: ads-bi, queue: root.ads.bi, user: ads-bi, submit: 196s, stages: [{count: 8, memory: 4Gi, duration: 180s}]}
  - {name: ads-ops, queue: root.ads.ops, user: ads-ops, submit: 54s, stages: [{count: 8, memory: 4Gi, duration: 120s}]}
  - {name: ads-dev, queue: root.ads.dev, user: ads-dev, submit: 129s, stages: [{count: 8, memory: 4Gi, duration: 120s}]}
  - {name: search-etl, queue: root.search.etl, user: search-etl, submit: 0s, stages: [{count: 90, memory: 4Gi, duration: 600s}]}
  - {name: search-ml, queue: root.search.ml, user: search-ml, submit: 88s, stages: [{count: 8, memory: 4Gi, duration: 180s}]}
  - {name: search-bi, queue: root.search.bi, user: search-bi, submit: 111s, stages: [{count: 9, memory: 4Gi, duration: 120s}]}
  - {name: search-ops, queue: root.search.ops, user: search-ops, submit: 36s, stages: [{count: 5, memory: 4Gi, duration: 120s}]}
  - {name: search-dev, queue: root.search.dev, user: search-dev, submit: 127s, stages: [{count: 9, memory: 4Gi, duration: 120s}]}
  - {name: maps-etl, queue: root.maps.etl, user: maps-etl, submit: 37s, stages: [{count: 6, memory: 4Gi, duration: 180s}]}
  - {name: maps-ml, queue: root.maps.ml, user: maps-ml, submit: 0s, stages: [{count: 45, memory: 4Gi, duration: 180s}]}
  - {name: maps-bi, queue: root.maps.bi, user: maps-bi, submit: 89s, stages: [{count: 8, memory: 4Gi, duration: 240s}]}
  - {name: maps-ops, queue: root.maps.ops, user: maps-ops, submit: 86s, stages: [{count: 7, memory: 4Gi, duration: 120s}]}
  - {name: maps-dev, queue: root.maps.dev, user: maps-dev, submit: 35s, stages: [{count: 8, memory: 4Gi, duration: 180s}]}
  - {name: video-etl, queue: root.video.etl, user: video-etl, submit: 194s, stages: [{count: 8, memory: 4Gi, duration: 240s}]}
  - {name: video-ml, queue: root.video.ml, user: video-ml, submit: 191s, stages: [{count: 5, memory: 4Gi, duration: 120s}]}
  - {name: video-bi, queue: root.video.bi, user: video-bi, submit: 115s, stages: [{count: 7, memory: 4Gi, duration: 120s}]}
  - {name: video-ops, queue: root.video.ops, user: video-ops, submit: 159s, stages: [{count: 9, memory: 4Gi, duration: 180s}]}
  - {name: video-dev, queue: root.video.dev, user: video-dev, submit: 0s, stages: [{count: 90, memory: 4Gi, duration: 600s}]}
  - {name: pay-etl, queue: root.pay.etl, user: pay-etl, submit: 159s, stages: [{count: 9, memory: 4Gi, duration: 180s}]}
  - {name: pay-ml, queue: root.pay.ml, user: pay-ml, submit: 38s, stages: [{count: 8, memory: 4Gi, duration: 240s}]}
  - {name: pay-bi, queue: root.pay.bi, user: pay-bi, submit: 0s, stages: [{count: 45, memory: 4Gi, duration: 180s}]}
  - {name: pay-ops, queue: root.pay.ops, user: pay-ops, submit: 74s, stages: [{count: 8, memory: 4Gi, duration: 240s}]}
  - {name: pay-dev, queue: root.pay.dev, user: pay-dev, submit: 125s, stages: [{count: 7, memory: 4Gi, duration: 240s}]}
expect:
  - {queue: ads.etl, end: {max: 430s}}
  - {queue: ads.ml, end: {max: 330s}}
  - {queue: ads.bi, end: {max: 440s}}
  - {queue: ads.ops, end: {max: 220s}}
  - {queue: ads.dev, end: {max: 300s}}
  - {queue: search.ml, end: {max: 320s}}
  - {queue: search.bi, end: {max: 280s}}
  - {queue: search.ops, end: {max: 200s}}
  - {queue: search.dev, end: {max: 300s}}
  - {queue: maps.etl, end: {max: 260s}}
  - {queue: maps.ml, end: {max: 430s}}
  - {queue: maps.bi, end: {max: 390s}}
  - {queue: maps.ops, end: {max: 250s}}
  - {queue: maps.dev, end: {max: 260s}}
  - {queue: video.etl, end: {max: 500s}}
  - {queue: video.ml, end: {max: 370s}}
  - {queue: video.bi, end: {max: 280s}}
  - {queue: video.ops, end: {max: 400s}}
  - {queue: pay.etl, end: {max: 420s}}
  - {queue: pay.ml, end: {max: 330s}}
  - {queue: pay.bi, end: {max: 430s}}
  - {queue: pay.ops, end: {max: 370s}}
  - {queue: pay.dev, end: {max: 430s}}
