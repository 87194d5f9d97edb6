list.and: dan
