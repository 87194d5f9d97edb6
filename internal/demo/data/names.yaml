# Every company, brand and person here is made up. The cities are real.
regions:
  - name: Northeast
    warehouse: WH-ALLENTOWN
    reps: [Dana Whitlock, Marcus Ferreira]
    cities: [[Boston, MA, "021"], [Worcester, MA, "016"], [Hartford, CT, "061"], [Providence, RI, "029"], [Albany, NY, "122"], [Buffalo, NY, "142"], [Newark, NJ, "071"], [Philadelphia, PA, "191"], [Pittsburgh, PA, "152"], [Manchester, NH, "031"]]
  - name: Southeast
    warehouse: WH-MACON
    reps: [Loretta Baines, Andre Okafor]
    cities: [[Atlanta, GA, "303"], [Savannah, GA, "314"], [Raleigh, NC, "276"], [Greensboro, NC, "274"], [Tampa, FL, "336"], [Jacksonville, FL, "322"], [Nashville, TN, "372"], [Birmingham, AL, "352"], [Richmond, VA, "232"], [Greenville, SC, "296"]]
  - name: Midwest
    warehouse: WH-JOLIET
    reps: [Curtis Vandermolen, Priya Raman]
    cities: [[Chicago, IL, "606"], [Peoria, IL, "616"], [Milwaukee, WI, "532"], [Detroit, MI, "482"], [Grand Rapids, MI, "495"], [Cleveland, OH, "441"], [Dayton, OH, "454"], [Indianapolis, IN, "462"], [Minneapolis, MN, "554"], [Omaha, NE, "681"]]
  - name: Southwest
    warehouse: WH-WACO
    reps: [Elena Cardenas, Wade Tolliver]
    cities: [[Dallas, TX, "752"], [Houston, TX, "770"], [San Antonio, TX, "782"], [El Paso, TX, "799"], [Tulsa, OK, "741"], [Phoenix, AZ, "850"], [Tucson, AZ, "857"], [Albuquerque, NM, "871"]]
  - name: West
    warehouse: WH-RENO
    reps: [Naomi Takeda, Glenn Sorensen]
    cities: [[Los Angeles, CA, "900"], [Sacramento, CA, "958"], [Fresno, CA, "937"], [San Diego, CA, "921"], [Portland, OR, "972"], [Seattle, WA, "981"], [Spokane, WA, "992"], [Denver, CO, "802"], [Boise, ID, "837"], [Salt Lake City, UT, "841"]]

segments:
  - {name: Contractor, trades: [Builders, Mechanical, Contracting, Construction, Roofing, Interiors, Excavating, Restoration]}
  - {name: Manufacturer, trades: [Fabrication, Machine Works, Plastics, Foundry, Castings, Millwork, Industries, Tool & Die]}
  - {name: Reseller, trades: [Hardware, Supply, Lumber, Mercantile, Trading, Home Center, Outfitters, Wholesale]}
  - {name: Facilities, trades: [Properties, Hotels, Cold Storage, Logistics, Senior Living, Realty, Resorts, Terminals]}
  - {name: Institution, trades: [College, Medical Center, School District, Water Authority, Transit, Academy, Clinic, Housing Trust]}

companies: [Abernathy, Alder Creek, Amberly, Anvil Point, Arden, Ashgrove, Atwater, Baldridge, Bancroft, Barlow, Bayberry,
  Beacon Ridge, Bellwether, Birchfield, Blackwell, Blue Heron, Bracken, Bramwell, Briarcliff, Brightwater, Brockway, Burnham,
  Calloway, Camber, Canfield, Carrow, Castlerock, Cedar Hollow, Chandler, Clearfork, Cobalt, Colfax, Copperline, Corliss,
  Crandall, Crestline, Dalrymple, Danforth, Deerfield, Delacroix, Dempsey, Dorrance, Driftwood, Dunmore, Eastgate, Eberhart,
  Edgewater, Elkhorn, Ellery, Emberton, Fairbrook, Falkner, Farrow, Fennimore, Fieldstone, Flintlock, Foxhall, Galloway,
  Garrity, Glenhaven, Goodhue, Grantham, Graystone, Greenbriar, Hadley, Halvorsen, Harborview, Hartwell, Hawthorne, Heathcote,
  Highfield, Hollis, Huxley, Inglewick, Ironbark, Ivers, Jarrett, Jessup, Juniper, Keating, Kellerman, Kestrel, Kingsley,
  Kowalski, Lakemont, Langford, Larkspur, Lathrop, Lindqvist, Lockhart, Longview, Maddox, Maplecrest, Marlowe, McAllister,
  Meridian, Millbrook, Montclair, Moreland, Navarro, Newbold, Nightingale, Norcross, Oakhurst, Ogilvie, Orchard Hill, Osgood,
  Paxton, Pemberton, Pinecrest, Prescott, Quarry Hill, Quimby, Radcliffe, Ravenwood, Redfern, Ridgeway, Riverbend, Rockford Bay,
  Rutledge, Saltmarsh, Sandoval, Sawyer, Sheffield, Silverton, Stanhope, Sterling, Stonebridge, Sycamore, Talbot, Tamarack,
  Thackeray, Thornton, Timberline, Truesdale, Underhill, Upton, Valdez, Vantage, Vickery, Wainwright, Wexford, Wheelock,
  Willowby, Winslow, Wolcott, Wyndham, Yardley, Yarrow, Zeller, Zimmerman]

streets: [Commerce Drive, Industrial Parkway, Mill Road, Depot Street, Foundry Lane, Market Street, Airport Road, Canal Street,
  Enterprise Way, Railroad Avenue, Harbor Boulevard, Quarry Road]

sites: [Main, Warehouse, Job Site]

brands: [Tervo, Kelmark, Norvane, Brandt & Coe]

# A category sells most in its peak month, by its swing. Each kind of product comes in each size and
# brand, and its price is the smallest size's, in dollars.
categories:
  - name: Electrical
    code: EL
    peak: 8
    swing: 0.1
    kinds:
      - {name: Copper Building Wire, unit: RL, price: 68, sizes: [14 AWG, 12 AWG, 10 AWG]}
      - {name: Circuit Breaker, unit: EA, price: 19, sizes: [20A, 30A, 60A]}
      - {name: Steel Conduit, unit: EA, price: 9, sizes: [1/2 in, 3/4 in, 1 in]}
      - {name: LED High Bay Light, unit: EA, price: 96, sizes: [100W, 150W, 240W]}
  - name: Plumbing
    code: PL
    peak: 1
    swing: 0.15
    kinds:
      - {name: Brass Ball Valve, unit: EA, price: 14, sizes: [1/2 in, 1 in, 2 in]}
      - {name: PEX Tubing, unit: RL, price: 42, sizes: [3/8 in, 1/2 in, 3/4 in]}
      - {name: Copper Elbow, unit: BX, price: 27, sizes: [1/2 in, 3/4 in, 1 in]}
      - {name: Sump Pump, unit: EA, price: 148, sizes: [1/3 HP, 1/2 HP, 1 HP]}
  - name: HVAC
    code: HV
    peak: 7
    swing: 0.55
    kinds:
      - {name: Pleated Air Filter, unit: CS, price: 54, sizes: [16x20, 20x20, 20x25]}
      - {name: Flexible Duct, unit: RL, price: 38, sizes: [6 in, 8 in, 12 in]}
      - {name: Condenser Fan Motor, unit: EA, price: 132, sizes: [1/4 HP, 1/3 HP, 1/2 HP]}
      - {name: Run Capacitor, unit: EA, price: 11, sizes: [35 MFD, 45 MFD, 70 MFD]}
  - name: Fasteners
    code: FA
    peak: 6
    swing: 0.2
    kinds:
      - {name: Hex Bolt, unit: BX, price: 16, sizes: [1/4 in, 3/8 in, 1/2 in]}
      - {name: Deck Screw, unit: BX, price: 24, sizes: [2 in, 3 in, 4 in]}
      - {name: Wedge Anchor, unit: BX, price: 31, sizes: [3/8 in, 1/2 in, 5/8 in]}
      - {name: Flat Washer, unit: BX, price: 6, sizes: [1/4 in, 3/8 in, 1/2 in]}
  - name: Tools
    code: TO
    peak: 11
    swing: 0.25
    kinds:
      - {name: Cordless Drill, unit: EA, price: 112, sizes: [12V, 18V, 24V]}
      - {name: Pipe Wrench, unit: EA, price: 26, sizes: [10 in, 14 in, 24 in]}
      - {name: Carbide Saw Blade, unit: EA, price: 18, sizes: [7 in, 10 in, 12 in]}
      - {name: Fiberglass Ladder, unit: EA, price: 104, sizes: [4 ft, 6 ft, 10 ft]}
  - name: Safety
    code: SA
    peak: 4
    swing: 0.1
    kinds:
      - {name: Nitrile Gloves, unit: CS, price: 58, sizes: [4 mil, 6 mil, 8 mil]}
      - {name: Hard Hat, unit: EA, price: 13, sizes: [Cap Style, Full Brim, Vented]}
      - {name: Fall Arrest Lanyard, unit: EA, price: 47, sizes: [4 ft, 6 ft, 9 ft]}
      - {name: Fire Extinguisher, unit: EA, price: 39, sizes: [5 lb, 10 lb, 20 lb]}
  - name: Janitorial
    code: JA
    peak: 12
    swing: 0.3
    kinds:
      - {name: Can Liners, unit: CS, price: 29, sizes: [13 gal, 33 gal, 55 gal]}
      - {name: Floor Degreaser, unit: EA, price: 17, sizes: [1 gal, 2 gal, 5 gal]}
      - {name: Paper Towels, unit: CS, price: 33, sizes: [6 Roll, 12 Roll, 24 Roll]}
      - {name: Ice Melt, unit: EA, price: 12, sizes: [20 lb, 40 lb, 50 lb]}
  - name: Packaging
    code: PA
    peak: 10
    swing: 0.35
    kinds:
      - {name: Stretch Wrap, unit: CS, price: 49, sizes: [12 in, 15 in, 18 in]}
      - {name: Carton Tape, unit: CS, price: 41, sizes: [48 mm, 60 mm, 72 mm]}
      - {name: Corrugated Carton, unit: BX, price: 22, sizes: [10 in, 14 in, 20 in]}
      - {name: Poly Strapping, unit: RL, price: 56, sizes: [3/8 in, 1/2 in, 5/8 in]}
