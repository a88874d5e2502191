"""Everyday goods, and the kinds of category that households file them under."""

from typing import NamedTuple


class GoodsType(NamedTuple):
    categories: str
    """Words in a category's name, the best fit first."""
    goods: str
    """Where a word alone would mislead, two are joined by a hyphen."""


KINDS = (
    GoodsType(
        "groceries grocery supermarket food",
        """milk egg bread butter cheese cheddar yogurt yoghurt cream banana apples orange-juice
        lemon lime grape strawberry blueberry raspberry avocado tomato potato onion garlic carrot
        lettuce spinach broccoli salad chicken beef pork bacon sausage ham turkey salmon tuna shrimp
        tofu rice pasta spaghetti noodle flour sugar cereal oat oatmeal granola bean lentil soup
        sauce salsa ketchup olive-oil vinegar honey jam peanut-butter almond coffee tea juice soda
        sparkling-water chips cracker cookie chocolate snack pizza tortilla bagel hummus""",
    ),
    GoodsType(
        "pet dog cat animal",
        "dog cat puppy kitten pet kibble litter leash catnip aquarium birdseed flea",
    ),
    GoodsType(
        "baby kid child children",
        "baby diaper nappy infant toddler pacifier stroller onesie",
    ),
    GoodsType(
        "toiletries hygiene personal-care beauty household",
        """shampoo conditioner toothpaste toothbrush floss mouthwash deodorant razor soap body-wash
        lotion moisturizer sunscreen tampon mascara lipstick shaving-cream face-cream hand-cream
        lip-balm cotton-swab""",
    ),
    GoodsType(
        "cleaning household home-supplies home-goods home",
        """detergent bleach paper-towel toilet-paper bath-tissue tissue trash-bag bin-bag dish-soap
        sponge cleaner laundry dishwasher foil battery bulb napkin mop broom towel pillow candle
        coffee-maker coffee-filter mug skillet kettle air-conditioner""",
    ),
    GoodsType(
        "pharmacy medicine medical health healthcare",
        """ibuprofen acetaminophen paracetamol aspirin tylenol advil vitamin multivitamin bandage
        allergy cough antacid prescription thermometer""",
    ),
    GoodsType(
        "clothing clothes apparel",
        """shirt tshirt jeans pants trousers shorts sock shoe sneaker boot jacket coat sweater
        hoodie dress skirt leggings underwear pajama scarf""",
    ),
    GoodsType(
        "electronics tech technology gadget",
        "usb hdmi charger headphone earbud keyboard laptop router ssd webcam",
    ),
    GoodsType(
        "furniture furnishings decor", "table chair desk shelf lamp rug sofa mattress curtain"
    ),
    GoodsType("book reading", "paperback hardcover novel cookbook kindle-edition"),
    GoodsType("toy kid child children", "lego toy doll puzzle crayon playset"),
    GoodsType("office stationery school", "pen pencil notebook stapler toner printer-paper ink"),
    GoodsType("garden gardening yard", "potting-soil potting-mix mulch fertilizer hose trowel"),
    GoodsType(
        "home-improvement home-maintenance home-repair diy hardware",
        "screw screwdriver drill caulk hammer wrench sandpaper furnace-filter",
    ),
    GoodsType("car auto vehicle", "motor-oil wiper antifreeze windshield"),
    GoodsType(
        "alcohol wine beer liquor groceries grocery", "wine beer lager ipa vodka whiskey gin"
    ),
)

# Whatever else it is, "Chicken and rice for dogs" is for the dog.
FOR_WHOM = frozenset({"dog", "cat", "puppy", "kitten", "pet", "baby", "infant", "toddler"})
NOT_FOR_WHOM = "hot-dog corn-dog baby-spinach baby-carrot baby-potato baby-back cat-6 cat-5e"
# A category with one of these in its name pays for a service, not for things from a shop.
NOT_FOR_GOODS = """
    insurance loan payment mortgage rent tax fee bill savings fund income transfer interest utility
    electric water gas fuel phone internet subscription dining restaurant takeout takeaway fast out
    delivery daycare sitter sitting vet tuition registration parking travel vacation card
"""
