"""What mail clients write around the mail that they quote or forward."""

from steward.mail.phrases import listed

REPLY_PREFIXES = listed("""
    re | aw | antw | antwort | sv | vs | odp | r | rif | res | resp | ref | réf | rép | rép. | ynt
    yan | vá | válasz | atb | atb. | ats | ats. | odg | odpověď | bls | balas | trả lời | ad | ate
    απ | σχετ | ответ | отв | на | відп | відповідь | отг | одг | השב | תשובה | رد | پاسخ | ตอบกลับ
    回复 | 回覆 | 答复 | 答覆 | 返信 | 답장 | 회신 | उत्तर
""")
# "VS" answers in Finnish and forwards in Danish and Norwegian, so it is on both lists.
FORWARD_PREFIXES = listed("""
    fw | fwd | forward | wg | tr | rv | enc | i | vs | vb | vl | pd | doorst | fs | ilt | i̇lt | ed
    továbbítás | továbbítva | tov | trs | redir | redir. | pārs | pārs. | persiųsta | chuyển tiếp
    πρθ | пересл | пересылка | переслано | препр | הועבר | إعادة توجيه | ส่งต่อ | yml
    转发 | 轉寄 | 轉發 | 転送 | 전달 | अग्रेषित
""")

# The first word of "On Monday, Ana wrote:".
ATTRIBUTION_OPENERS = listed("""
    on | at | in | le | am | el | il | op | em | den | dne | dňa | dnia | w | på | pe | la | în | no
    na | a | às | dana | þann | ar | vào | pada | noong | στις | την | в | во | у | на | дана
    בתאריך | ב | ביום | في | در | เมื่อ | ใน | 在 | 於 | 于
""")
WROTE = listed("""
    wrote | writes | quoting | quoth | écrit
    ecrit | schrieb | schreibt | geschrieben | zitat | escribió | escribio | escribiu | escriure
    escrigué | escrit | escreveu | citando | scritto | scrisse | scrive | schreef | geschreven
    citeren | skrev | skriver | skrifaði | kirjoitti | kirjoittaa | kirjutas | rakstīja | rašė
    parašė | napisał | napisała | napisano | pisze | napsal | napsala | napísal | napísala | píše
    napisal | napisala | zapisal | napisao | piše | írta | scris | yazdı | yazmış | idatzi | shkroi
    menulis | viết | sumulat | isinulat | aliandika | geskryf | ysgrifennodd | scríobh | έγραψε
    написал | написала | писал | писала | пишет | пише | написав | написа | написао | напиша
    напісаў | כתב | כתבה | מאת | كتب | كتبت | نوشت | لکھا | लिखा | লিখেছেন | எழுதியது | เขียนว่า
    写道 | 寫道 | 写到 | 书写 | 작성 | 썼습니다 | 書きました | のメッセージ | のメール
""")

# A few clients use these, and so does anyone who reports a conversation.
SAID = listed("said | says | sent | replied | commented | posted")
# No client has these in an attribution. As in running text, only "I" has a capital.
PROSE = listed("I | we | my | our | it | them | about | but | because | please")

ORIGINAL_BANNERS = listed("""
    original message | original email | original e-mail | original mail | original | reply message
    original message follows | previous message | quoted message | replied message
    original appointment | ursprüngliche nachricht | original-nachricht | originalnachricht
    original nachricht | antwort nachricht | ursprüngliche mitteilung | message d'origine
    message original | mail original | e-mail d'origine | courriel original | message initial
    mensaje original | missatge original | mensagem original | mensagem de resposta
    messaggio originale | oorspronkelijk bericht | origineel bericht | originele bericht
    oprindelig meddelelse | oprindelig besked | original besked | ursprungligt meddelande
    originalmeddelande | opprinnelig melding | original melding | alkuperäinen viesti
    upprunaleg skilaboð | algne sõnum | algne kiri | sākotnējais ziņojums | pradinis laiškas
    oryginalna wiadomość | wiadomość oryginalna | původní zpráva | původní e-mail | pôvodná správa
    eredeti üzenet | mesaj original | mesajul original | izvorna poruka | originalna poruka
    izvirno sporočilo | orijinal mesaj | özgün ileti | orijinal ileti | pesan asli | thư gốc
    tin nhắn gốc | αρχικό μήνυμα | исходное сообщение | оригинальное сообщение
    вихідне повідомлення | оригінальне повідомлення | оригинално съобщение | оригинално писмо
    הודעה מקורית | الرسالة الأصلية | پیام اصلی | ข้อความต้นฉบับ | ข้อความดั้งเดิม | मूल संदेश
    原始邮件 | 原始郵件 | 邮件原件 | 原邮件 | 回复的原邮件 | 原始訊息 | 原始信息 | 元のメッセージ
    オリジナルメッセージ | 원본 메시지 | 원본 메일 | neges wreiddiol | jatorrizko mezua
    mensaxe orixinal | oorspronklike boodskap | mesazhi origjinal | mesej asal | ujumbe asili
    orihinal na mensahe | оригинална порука | оригинална порака | първоначално съобщение
""")
FORWARD_BANNERS = listed("""
    forwarded message | begin forwarded message | forwarded email | forwarded mail | forwarded
    forward message | start of forwarded message | forwarded message follows
    weitergeleitete nachricht | anfang der weitergeleiteten nachricht
    anfang der weitergeleiteten e-mail | message transféré | début du message transféré
    début du message réexpédié | message réexpédié | message transmis | mail transféré
    courriel transféré | mensaje reenviado | inicio del mensaje reenviado | mensaje enviado
    missatge reenviat | inici del missatge reenviat | mensagem encaminhada | mensagem reencaminhada
    início da mensagem encaminhada | início da mensagem reencaminhada | messaggio inoltrato
    inizio messaggio inoltrato | doorgestuurd bericht | begin doorgestuurd bericht
    videresendt meddelelse | videresendt besked | videresendt mail | start på videresendt besked
    vidarebefordrat meddelande | vidarebefordrat mejl | vidarebefordrat brev | videresendt melding
    välitetty viesti | välitetty viesti alkaa | edelleenlähetetty viesti | edelleenvälitetty viesti
    välitetty viesti / fwd.msg | áframsend skilaboð | edastatud sõnum | edasisaadetud kiri
    pārsūtītais ziņojums | persiųstas laiškas | przekazana wiadomość | wiadomość przekazana
    wiadomość przekazana dalej | treść przekazanej wiadomości | początek przekazywanej wiadomości
    přeposlaná zpráva | začátek přeposílané zprávy | přeposlaný e-mail | preposlaná správa
    začiatok preposlanej správy | začiatok preposielanej správy | továbbított üzenet
    továbbított levél kezdete | mesaj redirecționat | mesaj redirecţionat
    începe mesajul redirecționat | începutul mesajului redirecționat | proslijeđena poruka
    započni proslijeđenu poruku | prosleđena poruka | posredovano sporočilo | i̇letilen mesaj
    i̇letilen ileti | i̇letilen i̇leti | i̇letilmiş mesaj | i̇leti başlangıcı | yönlendirilen ileti
    yönlendirilmiş ileti | pesan terusan | pesan yang diteruskan | thư đã chuyển tiếp
    thư được chuyển tiếp | προωθημένο μήνυμα | αρχή προωθημένου μηνύματος | пересылаемое сообщение
    пересланное сообщение | перенаправленное сообщение | начало переадресованного сообщения
    переслане повідомлення | перенаправлене повідомлення | початок листа, що пересилається
    препратено съобщение | הודעה שהועברה | תחילת ההודעה שהועברה | الرسالة المعاد توجيهها
    رسالة مُعاد توجيهها | بداية الرسالة المحولة | ข้อความที่ส่งต่อ | 转发的邮件 | 转发邮件
    转发的消息 | 转发邮件信息 | 下面是被转发的邮件 | 轉寄的郵件 | 轉寄郵件 | 開始轉寄郵件
    転送メッセージ | 転送されたメッセージ | 전달된 메시지 | 전달된 메일
""")
# Banners that go on to name the sender: Lotus Notes, Mutt and Horde.
FORWARD_BANNER_STARTS = listed("""
    forwarded by | forwarded message from | weitergeleitet von | weitergeleitete nachricht von
    message transféré de | transféré par | mensaje reenviado de | remitido por | inoltrato da
    mensagem encaminhada de | doorgestuurd door | пересылаемое сообщение от
""")
# The first word of the banner that some clients put under a forward.
FORWARD_ENDS = listed("end | ende | fin | fine | fim | einde | koniec | konec | конец | кінець")
# Help desks put such a line at the top of their mail, to cut replies there.
REPLY_ABOVE = listed("""
    above this line | oberhalb dieser | über dieser zeile | au-dessus de cette ligne
    encima de esta línea | acima desta linha | sopra questa | boven deze | выше этой
""")

FIELD_LABELS = {
    "from": listed("""
        from | von | de | da | van | fra | från | frá | od | lähettäjä | saatja | no | nuo | feladó
        de la | expeditor | expéditeur | remitente | remetente | mittente | absender | afzender
        nadawca | odesílatel | šalje | pošiljatelj | kimden | gönderen | dari | daripada | từ
        người gửi | mula kay | από | от | от кого | отправитель | від | від кого | од | מאת | من
        از | จาก | प्रेषक | 发件人 | 寄件者 | 寄件人 | 發件人 | 差出人 | 送信者 | 送信元
        보낸 사람 | 보낸사람 | 보낸이 | 발신
        nga | oddi wrth | nork | igorlea | kutoka | mula | кімнен | ад | ვისგან | منجانب
    """),
    "sent": listed("""
        sent | date sent | gesendet | verschickt | envoyé | envoyé le | enviado | enviado el
        enviada | enviada em | enviado em | enviadas | enviat | inviato | verzonden | verstuurd
        sendt | skickat | lähetetty | saadetud | nosūtīts | išsiųsta | wysłano | wysłane | wysłany
        odesláno | odoslané | elküldve | küldve | trimis | poslano | poslato | gönderildi
        gönderilen | gönderilme | gönderim tarihi | dikirim | terkirim | đã gửi | στάλθηκε
        отправлено | надіслано | відправлено | изпратено | נשלח | تاريخ الإرسال | تم الإرسال
        ส่ง | ส่งเมื่อ | 发送时间 | 已发送 | 寄件日期 | 傳送時間 | 已傳送 | 送信日時 | 보낸 날짜
        dërguar | dërguar më | anfonwyd | bidaltze-data | bidalita | gestuur | dihantar | ipinadala
        imetumwa | послато | испратено | жіберілді | ارسال شده | भेजा गया
    """),
    "date": listed("""
        date | datum | fecha | data | dato | dată | dátum | päivämäärä | päiväys | kuupäev | datums
        dagsetning | tarih | tanggal | ngày | ημερομηνία | дата | תאריך | التاريخ | تاریخ | วันที่
        दिनांक | 日期 | 时间 | 時間 | 发送日期 | 日付 | 日時 | 날짜 | received
        dyddiad | tarikh | petsa | tarehe | датум
    """),
    "to": listed("""
        to | an | à | a | para | per a | pour | aan | til | till | do | komu | pre | adresát | dla
        adresat | vastaanottaja | vastaanottajat | saaja | adressaat | kam | címzett | către
        destinatar | destinataire | empfänger | prima | za | kime | alıcı | kepada | ke | đến | tới
        προς | кому | до | אל | إلى | به | ถึง | प्रति | 收件人 | 收件者 | 宛先 | 받는 사람
        받는사람 | 수신 | për | nori | kwa | para kay | за | кімге
    """),
    "subject": listed("""
        subject | subj | betreff | objet | sujet | asunto | assunto | assumpte | oggetto | onderwerp
        emne | ämne | efni | aihe | teema | tēma | tema | temat | předmět | predmet | tárgy | zadeva
        subiect | subiectul | naslov | konu | subjek | perihal | judul | chủ đề | tiêu đề | θέμα
        тема | относно | נושא | الموضوع | موضوع | เรื่อง | विषय | 主题 | 主旨 | 主題 | 件名 | 제목
        subjekti | pwnc | gaia | paksa | mada | наслов | предмет | тақырып | 标题
    """),
    "other": listed("""
        cc | bcc | cci | cco | ccn | dw | kopie | kopia | kopi | kopio | kópia | copie | copia
        cópia | copie à | másolat | másolatot kap | bilgi | κοιν | копия | копія | עותק | نسخة
        สำเนา | 抄送 | 副本 | 참조 | reply-to | reply to | antwort an | répondre à | responder a
        rispondi a | risposta | antwoord aan | svar til | svara till | sender | sent by | message-id
        importance | priority | wichtigkeit | priorität | importancia | importanza | urgentie
        attachments | anlagen | pièces jointes | organization | organisation | newsgroups
        in-reply-to | references | mime-version | content-type | return-path | delivered-to
    """),
}

# Class names, ids and names of the HTML elements that hold a quoted mail.
QUOTE_CONTAINERS = listed("""
    quote | yahoo_quoted | yahoo-quoted-begin | protonmail_quote | zmail_extra | tutanota_quote
    olk_src_body_section | mail-editor-reference-message-container | moz-forward-container
    quoted-content | quoted-text | quoted_text | front-blockquote | spark_quote
    messagereplysection | sh-quoted-content | mail-quote-collapse | aolreplacedbody
    ntes-mailmaster-quote | isreplycontent | isforwardcontent | history-quote-wrapper
    replybody | hs_reply | freshdesk_quote | nylas-quote | airmail_ext_on | bloop_original_html
""")
# Those of the elements after which all is history, although nothing encloses it.
HISTORY_STARTS = listed("""
    divrplyfwdmsg | stopspelling | zwchr | __divider__ | outlookmessageheader
    _originalcontent | _persistentheader | origbody
""")
