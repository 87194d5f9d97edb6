list.and: and
