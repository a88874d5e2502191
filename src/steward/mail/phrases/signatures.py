"""What follows a person's words without being part of them."""

from steward.mail.phrases import listed

THANKS = listed("""
    thanks | thank you | many thanks | thanks again | thanks a lot | thanks so much | thx | ty
    thank you so much | thank you very much | thanks in advance | danke | vielen dank | merci
    merci beaucoup | gracias | muchas gracias | grazie | grazie mille | obrigado | obrigada
    bedankt | dank je | tack | tak | takk | kiitos | dziękuję | děkuji | díky | köszönöm | mulțumesc
    teşekkürler | ευχαριστώ | спасибо | дякую | תודה | شكرا | 谢谢 | 謝謝 | 감사합니다 | cheers
""")
FAREWELLS = listed("""
    best | regards | best regards | kind regards | warm regards | warmest regards | best wishes
    with best regards | with kind regards | thanks and regards | thanks & regards | all the best
    sincerely | yours sincerely | sincerely yours | yours | yours truly | yours faithfully | warmly
    respectfully | take care | talk soon | love | xo | xoxo | br | rgds | gruß | gruss | grüße
    mit freundlichen grüßen | mit freundlichen grüssen | freundliche grüße | viele grüße
    liebe grüße | beste grüße | schöne grüße | mfg | lg | vg | cordialement | bien cordialement
    bien à vous | amicalement | salutations | bonne journée | saludos | un saludo | atentamente
    saludos cordiales | un abrazo | cordiali saluti | distinti saluti | saluti | atenciosamente
    cumprimentos | abraços | abraço | met vriendelijke groet | met vriendelijke groeten | groeten
    groetjes | mvg | med vänliga hälsningar | med vänlig hälsning | vänliga hälsningar | hälsningar
    med venlig hilsen | venlig hilsen | med vennlig hilsen | vennlig hilsen | hilsen | mvh
    terveisin | ystävällisin terveisin | pozdrawiam | z poważaniem | s pozdravem | s pozdravom
    üdvözlettel | cu stimă | saygılarımla | με εκτίμηση | с уважением | з повагою | בברכה
    مع التحية | 此致 | 祝好 | よろしくお願いします | よろしくお願いいたします | trân trọng | salam
    xx | xxx | v/r | very respectfully | warm wishes | with thanks | with gratitude | much love
    lots of love | love you | see you | speak soon | have a great day | have a nice day
    have a good day | have a good one | have a great weekend | have a good weekend
""")

# A line such as "Sent from my iPhone" has one of these phrases and one of the devices.
SENT_FROM = listed("""
    sent from | sent via | sent with | sent using | sent on | sent by | get outlook | get bluemail
    download outlook | gesendet | holen sie sich | outlook für | envoyé | obtenir outlook
    télécharger outlook | téléchargez outlook | enviado | enviada | obtener outlook | obter o
    obtenha o | baixar o | inviato | inviata | ottieni outlook | scarica outlook | verzonden
    verstuurd | outlook voor | skickat | hämta outlook | sendt | hent outlook | lähetetty | wysłane
    wysłano | odesláno | odoslané | küldve | trimis | gönderildi | dikirim | được gửi | στάλθηκε
    отправлено | надіслано | נשלח | أرسلت | مرسل | ส่งจาก | 发自 | 来自 | 获取 | 從我的 | から送信
    を入手 | 에서 보냄
""")
DEVICES = listed("""
    iphone | ipad | ipod | ios | android | galaxy | samsung | blackberry | pixel | huawei | xiaomi
    xperia | nokia | htc | phone | mobile | mobil | móvil | celular | tablet | device | watch | mac
    outlook | windows | yahoo | gmail | aol | proton | tuta | gmx | web.de | bluemail | k-9 | spark
    superhuman | thunderbird | mailspring | airmail | mail app | verizon | t-mobile | at&t | xfinity
    téléphone | telefon | телефон | почт | 手机 | 邮箱 | mailbox | sparrow | postbox | zoho
""")
SLOGANS = listed("yahoo mail: search, organize, conquer | yahoo mail: search, organise, conquer")

# A paragraph with two of these is a notice that a company or a list adds to every mail.
NOTICE_CUES = listed("""
    confidential | privileged | intended recipient | intended only | intended solely | addressee
    intended for the | in error | by mistake | notify the sender | strictly prohibited | disclaimer
    unauthorized | unauthorised | dissemination | any attachments | legally binding | viruses
    scanned for | checked for | antivirus | virus-free | www.avast.com | www.avg.com | liability
    consider the environment | before printing | originated from outside | external email
    do not click | open attachments | you received this message because | to unsubscribe
    you are subscribed | to view this discussion | groups.google.com | mailing list | listinfo
    vertraulich | richtige adressat | irrtümlich | unbefugte | nicht gestattet | confidentiel
    destinataire | par erreur | confidencial | destinatario | destinatário | por error | por engano
    riservat | per errore | vertrouwelijk | geadresseerde | konfidentiell | poufn | конфиденциальн
""")
# Under a signature, one of these is enough. Nobody types them as an afterthought.
BOILERPLATE = listed("""
    registered in | registered office | company number | company no. | vat number | regulated by
    intended recipient | named addressee | files transmitted with | this email is confidential
    this e-mail is confidential | this message is confidential | confidentiality notice
    wire fraud | wiring instructions | my working hours | follow us | book a meeting
    schedule a meeting with | privacy policy | privacy notice | equal housing | before printing
    sitz der gesellschaft | handelsregister | amtsgericht | siège social | avant d'imprimer
""")

POSTSCRIPTS = listed("ps | p.s | pps | p.p.s | pd | p.d | nb | n.b | btw | also | but | edit")
# Lines that start so are typed orders, wherever they stand.
ORDER_LABELS = listed("allow | token | restore | phase | from | to | amount")
SHORT_ANSWERS = listed("""
    yes | no | ok | okay | undo | cancel | stop | help | scan | test | ping | pause | resume | wait
""")
